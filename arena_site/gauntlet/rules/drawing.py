"""Draws a track: a day's, with players' ghosts and a par, or one for practice."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from arena_site.gauntlet.rules.gifts import Runner, draw_offer, draw_opening
from arena_site.gauntlet.rules.tracks import FIGHTS, Ghost, Track, best_of, chances_of, open_choices
from gladiators.rules.invented_names import gladiator_name

DAYS_OF_GHOSTS = 7
MOST_PLAYERS_GHOSTS = 6
MOST_GHOSTS_OF_A_PLAYER = 2
LOWEST_PAR, HIGHEST_PAR = 6, 9
MOST_DRAWS = 8

_IDEAL_PAR = (LOWEST_PAR + HIGHEST_PAR) / 2


@dataclass(frozen=True, slots=True)
class PastRun:
    """A player's finished daily run."""

    owner: int
    name: str
    track: Track
    choices: Sequence[int]


@dataclass(frozen=True, slots=True)
class DrawnDay:
    track: Track
    par_choices: tuple[int, ...]
    par: float

    @classmethod
    def of(cls, track: Track) -> "DrawnDay":
        choices, chances = zip(*track.par_steps(), strict=True)
        return cls(track, choices, sum(chances))


def draw_day(rng: Random, past_runs: Sequence[PastRun]) -> Generator[None, None, DrawnDay]:
    """Draws until par is neither too hard nor too easy. It pauses often, so that a worker can put an hour first."""
    draws = []
    for _ in range(MOST_DRAWS):
        track = draw_track(rng, _players_ghosts(rng, past_runs))
        yield
        draws.append(DrawnDay.of(track))
        if LOWEST_PAR <= draws[-1].par <= HIGHEST_PAR:
            return draws[-1]
        yield
    return min(draws, key=lambda each: abs(each.par - _IDEAL_PAR))


def draw_track(rng: Random, players_ghosts: Mapping[int, Ghost]) -> Track:
    """The house fills the steps, counted from 0, that have no player's ghost."""
    steps = [step for step in range(FIGHTS) if step not in players_ghosts]
    rng.shuffle(steps)
    careless = [_run_by_lot(rng) for _ in steps[::2]]
    ghosts = dict(players_ghosts)
    ghosts |= {step: Ghost(run[step]) for step, run in zip(steps[::2], careless, strict=True)}
    ghosts |= {step: Ghost(_run_as_par_does(rng, step, careless)) for step in steps[1::2]}
    offers = tuple(draw_offer(rng) for _ in range(FIGHTS))
    return Track(draw_opening(rng, "Runner"), offers, tuple(ghosts[step] for step in range(FIGHTS)))


def _players_ghosts(rng: Random, past_runs: Sequence[PastRun]) -> dict[int, Ghost]:
    ghosts, lent = {}, Counter[int]()
    for step in rng.sample(range(FIGHTS), MOST_PLAYERS_GHOSTS):
        if runs := [each for each in past_runs if lent[each.owner] < MOST_GHOSTS_OF_A_PLAYER]:
            run = rng.choice(runs)
            ghosts[step] = Ghost(run.track.runner_after(run.choices[: step + 1], run.name), run.owner)
            lent[run.owner] += 1
    return ghosts


def _newcomer(rng: Random) -> Runner:
    return Runner(draw_opening(rng, gladiator_name(rng)))


def _run_by_lot(rng: Random) -> list[Runner]:
    """Returns what it had for each of its fights."""
    runner, run = _newcomer(rng), []
    for _ in range(FIGHTS):
        offer = draw_offer(rng)
        runner = runner.given(offer[rng.choice(open_choices(runner, offer))])
        run.append(runner)
    return run


def _run_as_par_does(rng: Random, last_step: int, opponents: Sequence[Sequence[Runner]]) -> Runner:
    runner = _newcomer(rng)
    for step in range(last_step + 1):
        offer = draw_offer(rng)
        runner = runner.given(offer[best_of(chances_of(runner, offer, rng.choice(opponents)[step]))])
    return runner
