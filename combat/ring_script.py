"""The script that a replay's page plays: a battle's beats, as JSON."""

from typing import Any

from django.utils.translation import gettext as _

from combat.rules.beats import Action, beats_of, pace
from combat.rules.commentary import Commentator
from combat.rules.narration import Narrator
from combat.transcript import Transcript
from gladiators.rules.build import Build

_MOST_SHOTS_DRAWN = 3


def script_for(transcript: Transcript) -> dict[str, Any]:
    """Returns the beats as data for the browser, which knows no rules. The first is the opening position."""
    builds = transcript.builds
    isolated = "\u2068{}\u2069".format  # These marks isolate a name, as <bdi> does.
    narrator = Narrator(builds, transcript.seed, isolated)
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
            "actions": [_action_data(action, build) for action, build in zip(beat.actions, builds, strict=True)],
            "caption": caption,
            "ms": ms,
        }
        for beat, ms, caption in zip(beats, pace(beats), Commentator(builds, isolated).captions(beats), strict=True)
    ]
    ending = {"winner": transcript.report.outcome.winner, "ending": narrator.ending(transcript.report)}
    return {"beats": [opening | {"actions": [{}, {}], "caption": _("Ready…")}, *played], **ending}


def _action_data(action: Action, build: Build) -> dict[str, Any]:
    """Leaves out whatever is zero or empty, since a battle can have a thousand beats."""
    shots = []
    for shot in action.hardest_first[:_MOST_SHOTS_DRAWN]:
        attack = build.attacks[shot.attack]
        shots.append({"class": attack.attack_class, "type": attack.attack_type, "name": attack.name, "hit": shot.hit})
    facts = {
        "shots": shots,
        "damage": action.damage,
        "force": round(action.force, 2),
        "dice": action.dice,
        "healed": action.healed,
    }
    return {name: value for name, value in facts.items() if value}
