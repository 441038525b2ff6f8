"""The pages of one battle, whether stored or an exhibition: its replay, and the downloads of its log."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from arena_site.common.request_type import Request
from arena_site.common.responses import JSON, TEXT, download, lazily
from arena_site.common.tags import percent
from combat.ceremonies import Ceremony, Introduction
from combat.ring_script import script_for
from combat.rules import analysis
from combat.rules.events import Shot
from combat.rules.narration import CORNERS, Narrator, ToldEvent, distinct_names
from combat.transcript import Transcript
from gladiators.models import Gladiator

_MOST_UNFOLDED_EVENTS = 150


@dataclass(frozen=True, slots=True)
class Replay:
    transcript: Transcript
    gladiators: tuple[Gladiator | None, Gladiator | None]
    url: str
    filename: str

    @property
    def names(self) -> tuple[str, str]:
        return distinct_names(self.transcript.builds)

    @property
    def title(self) -> str:
        first, second = self.names
        return _("%(first)s vs %(second)s") % {"first": first, "second": second}


def replay_page(
    request: Request,
    replay: Replay,
    heading: str,
    chances: tuple[float, float],
    template: str = "combat/replay.html",
    *,
    introductions: Sequence[Introduction] = (Introduction(), Introduction()),
    ceremony: Ceremony | None = None,
    **extra: Any,
) -> HttpResponse:
    transcript, report = replay.transcript, replay.transcript.report
    narrator = Narrator(transcript.builds, transcript.seed, lambda name: format_html("<bdi>{}</bdi>", name))
    winner = report.outcome.winner
    ring = ring_for(replay, chances, introductions)
    corners = ring["corners"]
    description = _("%(heading)s. Watch the replay: the odds were %(first)s to %(second)s.")
    context = {
        # Neither the title nor the description gives the result away, since both show in link previews.
        "title": replay.title,
        "description": description % {"heading": heading, "first": percent(chances[0]), "second": percent(chances[1])},
        "heading": heading,
        "replay": replay,
        "draw_chance": max(1 - sum(chances), 0),
        "upset": lazily(lambda: corners[winner]) if winner is not None and analysis.is_upset(chances[winner]) else None,
        "ending": mark_safe(narrator.ending(report)),
        "ceremony": ceremony,
        "rounds": lazily(
            lambda: [(each.heading, _log_items(each.events, transcript)) for each in narrator.rounds(report)]
        ),
        "folded": len(report.events) > _MOST_UNFOLDED_EVENTS,
    }
    return render(request, template, ring | context | extra)


def ring_for(replay: Replay, chances: tuple[float, float], introductions: Sequence[Introduction]) -> dict[str, Any]:
    """Returns the context of `ring.html`."""
    script = lazily(lambda: script_for(replay.transcript))
    return {
        "corners": lazily(lambda: _corners(replay, chances, introductions)),
        "report": replay.transcript.report,
        "script": lambda: dict(script),  # JSON cannot be made of a lazy value.
        # The caption's box is as tall as this needs, so that the page never jumps.
        "longest_caption": lazily(
            lambda: max(script["ending"], *(beat["caption"] for beat in script["beats"]), key=len)
        ),
    }


def _corners(
    replay: Replay, chances: tuple[float, float], introductions: Sequence[Introduction]
) -> list[dict[str, Any]]:
    transcript = replay.transcript
    tallies = analysis.tallies(transcript.builds, transcript.report)
    return [
        {
            "color": CORNERS[side],
            "name": replay.names[side],
            "gladiator": replay.gladiators[side],
            "introduction": introductions[side],
            "build": transcript.builds[side],
            "luck": range(transcript.luck[side]),
            "chance": chances[side],
            "tallies": [tally for tally in tallies[side] if tally.shots],
            "from_championship_rounds": sum(tally.from_championship_rounds for tally in tallies[side]),
        }
        for side in (0, 1)
    ]


def _log_items(events: tuple[ToldEvent, ...], transcript: Transcript) -> SafeString:
    """Writes a round's HTML, since a template loop is slow over thousands. The narrator has escaped every name."""

    def paragraph(told: ToldEvent) -> str:
        event, kind = told.event, "heal"
        if isinstance(event, Shot):
            attack_type = transcript.builds[event.fighter].attacks[event.attack].attack_type
            kind = f"{'hit' if event.hit else 'miss'} {attack_type}"
        return f'<p id="e{told.number}" class="{CORNERS[event.fighter]} {kind}">{told.text}</p>'

    items = []
    for time, told_at_once in groupby(events, lambda told: told.event.time):
        paragraphs = "".join(map(paragraph, told_at_once))
        items.append(f'<li data-time="{float(time):.2f}">{paragraphs}</li>')
    return mark_safe("".join(items))


def log_download(replay: Replay, extension: str) -> HttpResponse:
    if extension == "json":
        return download(json.dumps(replay.transcript.to_data(), ensure_ascii=False), f"{replay.filename}.json", JSON)
    return download(replay.transcript.to_text(), f"{replay.filename}.txt", TEXT)
