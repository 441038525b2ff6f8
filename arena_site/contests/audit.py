"""Replays every contest, puzzle score and season, and names each stored value that differs.

Builds are taken as inputs, so no search is repeated. Nothing is said of a sealed build.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from arena_site.contests import season_scoring
from arena_site.contests.models import (
    Award,
    Contest,
    CountedHours,
    Entry,
    Puzzle,
    SeasonLine,
    SeasonWinner,
    State,
    StoredTie,
)
from arena_site.contests.rules import formats, matches, puzzles, trials
from arena_site.contests.rules.calendars import CALENDARS
from arena_site.contests.rules.seasons import STARS_FOR_A_POINT, Feat
from arena_site.hourly.audit.comparing import columns, compare, compare_rows
from combat.models import Hour
from combat.rules.nights import HOURS_A_DAY
from gladiators.models import StoredBuild
from gladiators.rules.costs import points
from gladiators.rules.translation import in_english
from gladiators.rules.twists import OPEN, Twist
from gladiators.rules.validation import review

_AT_ONCE = 100


def contest_differences() -> Iterator[str]:
    """Call it inside `snapshot()` if the arena may be running."""
    earned = _Earned()
    for contest in Contest.objects.order_by("pk").iterator(_AT_ONCE):
        try:
            yield from _replay(contest, earned)
        except (LookupError, TypeError, ValueError) as error:
            yield f"Contest {contest.pk} cannot be replayed: {error!r}."
    streaks: dict[int, int] = {}
    for puzzle in Puzzle.objects.select_related("cup").order_by("pk").iterator(_AT_ONCE):
        try:
            yield from _rescore(puzzle, streaks, earned)
        except (LookupError, TypeError, ValueError) as error:
            yield f"Puzzle {puzzle.pk} cannot be scored again: {error!r}."
    yield from _recount(earned)


class _Earned(Counter[tuple[int, int, str, int, int, datetime | None]]):
    """Counts the awards that the replay expects, less those that are stored."""

    def note(self, awards: list[Award], times: int = 1) -> None:
        for award in awards:
            # A better answer replaces the one that earned a puzzle's point, and its time with it.
            when = None if award.feat == Feat.PUZZLE else award.earned_at
            self[award.player_id, award.month, award.feat, award.source, award.points, when] += times


def _replay(contest: Contest, earned: _Earned) -> Iterator[str]:
    label = f"Contest {contest.pk}"
    entries = list(contest.entries.order_by("place"))
    stored = list(contest.stored_ties.order_by("round", "slot"))
    if faults := list(_faults_before_any_match(label, contest, entries, stored)):
        yield from faults
    elif contest.is_drawn:
        expected = _fight_again(contest, entries, _hours_of_rounds(contest, stored), earned)
        yield from compare_rows(f"The ties of contest {contest.pk}", stored, expected)
        yield from _compare_ending(label, contest, entries, [row.match for row in expected])


def _faults_before_any_match(
    label: str, contest: Contest, entries: list[Entry], stored: list[StoredTie]
) -> Iterator[str]:
    if not contest.is_drawn:
        has_marks = any(entry.place is not None or entry.rank or entry.prize for entry in entries)
        if stored or contest.winner_id or contest.rounds_done or has_marks:
            yield f"{label} has results, but was never drawn."
    elif faults := [fault for each in entries for fault in _illegal(f"{label}, entry {each.pk}", each, contest.twist)]:
        yield from faults
    elif [entry.pk for entry in entries] != _drawn_order(contest, entries) or entries[-1].place != len(entries) - 1:
        yield f"{label}: its entries are not in the order of the draw."


def _hours_of_rounds(contest: Contest, stored: list[StoredTie]) -> list[Hour | None]:
    if contest.is_duel:
        return [None]
    hours = Hour.objects.filter(finished=True, starts_at__gte=contest.closes_at).order_by("starts_at")
    if stored and Hour.objects.filter(number=stored[0].hour_id or 0, is_redated=True).exists():
        # A fast clock closed the contest, so its closing time no longer points to its first hour.
        hours = Hour.objects.filter(number__gte=stored[0].hour_id or 0).order_by("number")

    return list(hours[: contest.rounds_done])


def _fight_again(contest: Contest, entries: list[Entry], hours: list[Hour | None], earned: _Earned) -> list[StoredTie]:
    expected: list[StoredTie] = []
    so_far: list[matches.Match] = []
    for hour in hours:
        due = formats.next_round(contest.format, len(entries), so_far)
        fought = [
            matches.fought(match, entries[match.first].build, entries[match.second].build, contest.secret)
            for match in due
        ]
        so_far += fought
        expected += [StoredTie.of(match, contest, hour.number if hour else None, entries) for match in fought]
        if contest.daily and hour:
            earned.note(season_scoring.for_round(contest, [entry.owner_id for entry in entries], fought, hour))
    return expected


def _compare_ending(label: str, contest: Contest, entries: list[Entry], so_far: list[matches.Match]) -> Iterator[str]:
    rounds = so_far[-1].round if so_far else 0
    is_over = rounds == contest.rounds_for(len(entries))
    ranks = formats.final_ranks(contest.format, len(entries), so_far) if is_over else []
    best = formats.winner_among(ranks)
    state, winner = State.FINISHED if is_over else State.RUNNING, None if best is None else entries[best].pk
    yield from compare(label, contest, {"rounds_done": rounds, "state": state, "winner_id": winner})
    prizes = contest.prizes_for(ranks)
    for place, entry in enumerate(entries):
        ending = {"rank": ranks[place], "prize": prizes[place]} if is_over else {"rank": None, "prize": ""}
        yield from compare(f"{label}, entry {entry.pk}", entry, ending)


def _drawn_order(contest: Contest, entries: list[Entry]) -> list[int]:
    if contest.is_duel:
        by_owner = {entry.owner_id: entry.pk for entry in entries}
        return [by_owner[contest.host_id], by_owner[contest.opponent_id]]
    return formats.in_order_of_lot((entry.pk for entry in entries), contest.secret)


def _illegal(label: str, holder: StoredBuild, twist: Twist) -> Iterator[str]:
    if not review(holder.build.to_data(), twist=twist).can_fight:
        with in_english():
            fault = f"{label} is not legal under {twist.name}."
        yield fault


def _rescore(puzzle: Puzzle, streaks: dict[int, int], earned: _Earned) -> Iterator[str]:
    """Takes the `streaks` as the puzzle before left them, and brings them up to date."""
    if not (all(map(OPEN.allows, puzzle.bosses)) and puzzle.twist.allows(puzzle.par_build)):
        yield f"Puzzle {puzzle.pk}: a boss or the house's answer is not legal."
        return
    calendar, trial = CALENDARS[puzzle.calendar_number], puzzle.trial
    if len(puzzle.bosses) != calendar.boss_count(puzzle.day):
        yield f"Puzzle {puzzle.pk} has not as many bosses as its day calls for."
    setting = {"twist_key": calendar.puzzle_twist_key(puzzle.day), "par": trial.par_for(puzzle.par_build)}
    yield from compare(f"Puzzle {puzzle.pk}", puzzle, setting)
    if puzzle.ends_at.timestamp() % ((puzzle.day + 1) * HOURS_A_DAY):
        yield f"Puzzle {puzzle.pk} does not end with its day, for any length of hour."
    closing = {"twist_key": calendar.cup_twist(puzzle.day).key, "closes_at": puzzle.ends_at, "daily": True}
    yield from compare(f"Contest {puzzle.cup_id}", puzzle.cup, closing)
    before = streaks.copy()
    if puzzle.ends_streaks():
        streaks.clear()
    for answer in puzzle.answers.all():
        label = f"Puzzle {puzzle.pk}, answer {answer.pk}"
        if faults := list(_illegal(label, answer, puzzle.twist)):
            yield from faults
            continue
        chance = trial.chance(answer.build)
        # This uses the stored chance, since another machine's last digit could change the score.
        score = trials.score_for(answer.chance)
        stars = trials.stars_for(score, puzzle.par)
        if streak := puzzles.streak_with(stars, before.get(answer.owner_id, 0)):
            streaks[answer.owner_id] = streak
        yield from compare(label, answer, {"chance": chance, "score": score, "stars": stars, "streak": streak})
        if answer.points != points(answer.build):
            yield f"{label}: its points are not what the build costs."
        if not puzzle.is_open(answer.answered_at):
            yield f"{label} came after the day had ended."
        if stars >= STARS_FOR_A_POINT:
            earned.note([season_scoring.for_puzzle(answer.owner_id, puzzle, answer.answered_at)])


def _recount(earned: _Earned) -> Iterator[str]:
    awards = Award.objects.all()
    counted = CountedHours.objects.first() or CountedHours()
    for hour in Hour.objects.filter(number__gt=counted.after, number__lte=counted.through).iterator(_AT_ONCE):
        earned.note([*season_scoring.for_title_fights(hour, awards), *season_scoring.for_picks(hour)])
    for award in awards.exclude(feat=Feat.GAUNTLET).iterator(_AT_ONCE):  # The gauntlet's audit checks its own.
        earned.note([award], -1)
    for (player, month, feat, source, *_), missing in earned.items():
        if missing:
            fault = "is missing" if missing > 0 else "was not earned"
            yield f"Season {month}: an award to player {player} for {feat.replace('_', ' ')} {source} {fault}."

    months = {*awards.values_list("month", flat=True).distinct(), *SeasonLine.objects.values_list("month", flat=True)}
    for month in sorted(months):
        stored = {line.player_id: line for line in SeasonLine.objects.filter(month=month)}
        for line in season_scoring.lines_from(awards.filter(month=month)):
            yield from compare(
                f"Season {month}, player {line.player_id}", stored.pop(line.player_id, None), columns(line)
            )
        yield from (f"Season {month}, player {player} has earned nothing." for player in stored)
    winners = SeasonWinner.objects.in_bulk()
    for month in sorted({*winners, *(month for month in months if month < max(winners, default=0))}):
        best = SeasonLine.objects.filter(month=month).ranked().first() or SeasonLine()
        leader = {"player_id": best.player_id, "total": best.total}
        yield from compare(f"The winner of season {month}", winners.get(month), leader)
