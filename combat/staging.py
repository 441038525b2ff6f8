"""What the ring needs beside the battle: who is introduced, what is handed out, and the script that it plays."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count

from combat.models import Appearance, Battle
from combat.rules.beats import Act, beats_of, pace
from combat.rules.events import Result
from combat.rules.narration import Narrator
from combat.transcript import Transcript
from gladiators.rules.build import Build
from gladiators.tags import Owned, Tallied

_MOST_SHOTS_DRAWN = 3


@dataclass(frozen=True, slots=True)
class Introduction:
    holder: Owned | None = None
    record: Tallied | None = None
    motto: str = ""
    role: str = ""


@dataclass(frozen=True, slots=True)
class Ceremony:
    kind: str
    """Names its styles in `ceremony.css`."""
    side: int
    headline: str
    picture: str = ""
    """Of the prize, among the static files."""


@dataclass(frozen=True, slots=True)
class Stakes:
    roles: tuple[str, str] = ("", "")
    ceremony: Ceremony | None = None


@dataclass(slots=True)
class _Results:
    wins: int
    losses: int
    draws: int


def introductions_to(battle: Battle, stakes: Stakes) -> list[Introduction]:
    """With the records that they brought to it. Today's could give its result away."""
    fighters = battle.first, battle.second
    earlier = Appearance.objects.filter(gladiator__in=fighters, result__in=list(Result), battle__lt=battle.pk)
    counts = {row[:2]: row[2] for row in earlier.values_list("gladiator", "result").annotate(Count("battle"))}
    return [
        Introduction(each, _Results(*(counts.get((each.pk, result), 0) for result in Result)), each.motto, role)
        for each, role in zip(fighters, stakes.roles, strict=True)
    ]


def script_for(transcript: Transcript) -> dict[str, Any]:
    """For the replay's modules, which know no rules. Its first beat is the opening position."""
    builds = transcript.builds
    narrator = Narrator(builds, transcript.seed, "\u2068{}\u2069".format)  # as <bdi> does
    beats = beats_of(builds, transcript.luck, transcript.report)
    opening = {"events": 0, "time": 0, "round": 0, "health": [each.health for each in builds], "luck": transcript.luck}
    played = [
        {
            "events": beat.events,
            "time": round(float(beat.position.time), 2),
            "round": beat.round,
            "multiplier": beat.multiplier,
            "health": beat.position.health,
            "luck": beat.position.luck,
            "acts": [_act(act, build) for act, build in zip(beat.acts, builds, strict=True)],
            "caption": narrator.caption(beat),
            "ms": ms,
        }
        for beat, ms in zip(beats, pace(beats), strict=True)
    ]
    ending = {"winner": transcript.report.outcome.winner, "ending": narrator.ending(transcript.report)}
    return {"beats": [opening | {"acts": [{}, {}], "caption": "Ready…"}, *played], **ending}


def _act(act: Act, build: Build) -> dict[str, Any]:
    """It leaves out what is nothing, since a battle can have a thousand beats."""
    shots = [
        {"class": attack.attack_class, "type": attack.attack_type, "name": attack.name, "hit": shot.hit}
        for shot in act.hardest_first[:_MOST_SHOTS_DRAWN]
        for attack in [build.attacks[shot.attack]]
    ]
    facts = {"shots": shots, "damage": act.damage, "force": round(act.force, 2), "dice": act.dice, "healed": act.healed}
    return {name: value for name, value in facts.items() if value}
