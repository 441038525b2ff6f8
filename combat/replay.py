"""The pages of one battle, whether stored or an exhibition: the replay, its charts and its downloads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import groupby
from typing import Any

from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from arena_site.common.requests import Request
from arena_site.common.responses import JSON, TEXT, download, lazily
from arena_site.common.throttle import for_at_most
from combat.charts import across, polyline
from combat.rules import analysis
from combat.rules.events import Shot
from combat.rules.narration import CORNERS, Line, Narrator, distinct_names
from combat.staging import Ceremony, Introduction, script_for
from combat.transcript import Transcript
from gladiators.models import Gladiator

_MOST_UNFOLDED_EVENTS = 150
_CURVE_SECONDS = 1.5
_CURVE_KEPT_SECONDS = 86400


@dataclass(frozen=True, slots=True)
class Show:
    transcript: Transcript
    gladiators: tuple[Gladiator | None, Gladiator | None]
    address: str
    filename: str

    @property
    def names(self) -> tuple[str, str]:
        return distinct_names(self.transcript.builds)


def replay_page(
    request: Request,
    show: Show,
    billing: str,
    chances: tuple[float, float],
    template: str = "combat/replay.html",
    *,
    introductions: Sequence[Introduction] = (Introduction(), Introduction()),
    ceremony: Ceremony | None = None,
    **extra: Any,
) -> HttpResponse:
    transcript, report = show.transcript, show.transcript.report
    narrator = Narrator(transcript.builds, transcript.seed, lambda name: format_html("<bdi>{}</bdi>", name))
    winner = report.outcome.winner
    ring = ring_for(show, chances, introductions)
    corners = ring["corners"]
    odds = "the bout's odds" if transcript.bout else "the odds"
    context = {
        # Neither gives the result away, since both show in link previews.
        "title": f"{show.names[0]} vs {show.names[1]}",
        "description": f"{billing}. Watch the replay: {odds} were {chances[0]:.0%} to {chances[1]:.0%}.",
        "billing": billing,
        "show": show,
        "draw_chance": max(1 - sum(chances), 0),
        "upset": lazily(lambda: corners[winner]) if winner is not None and analysis.is_upset(chances[winner]) else None,
        "ending": mark_safe(narrator.ending(report)),
        "ceremony": ceremony,
        "rounds": lazily(
            lambda: [(told.heading, _beats(told.lines, transcript)) for told in narrator.rounds(report, in_beats=True)]
        ),
        "folded": len(report.events) > _MOST_UNFOLDED_EVENTS,
    }
    return render(request, template, ring | context | extra)


def ring_for(show: Show, chances: tuple[float, float], introductions: Sequence[Introduction]) -> dict[str, Any]:
    """What `ring.html` needs."""
    script = lazily(lambda: script_for(show.transcript))
    return {
        "corners": lazily(lambda: _corners(show, chances, introductions)),
        "report": show.transcript.report,
        "script": lambda: dict(script),  # JSON cannot be made of a lazy value
        # The caption's box is as tall as this needs, so that the page never jumps.
        "longest_caption": lazily(
            lambda: max(script["ending"], *(beat["caption"] for beat in script["beats"]), key=len)
        ),
    }


def _corners(show: Show, chances: tuple[float, float], introductions: Sequence[Introduction]) -> list[dict[str, Any]]:
    transcript = show.transcript
    tallies = analysis.tallies(transcript.builds, transcript.report)
    return [
        {
            "color": CORNERS[side],
            "name": show.names[side],
            "gladiator": show.gladiators[side],
            "introduction": introductions[side],
            "build": transcript.builds[side],
            "luck": range(transcript.luck[side]),
            "chance": chances[side],
            "tallies": [tally for tally in tallies[side] if tally.shots],
            "from_championship_rounds": sum(tally.from_championship_rounds for tally in tallies[side]),
        }
        for side in (0, 1)
    ]


def _beats(lines: tuple[Line, ...], transcript: Transcript) -> SafeString:
    """Written here because a template loop is slow over thousands. The narrator has escaped every name."""

    def paragraph(line: Line) -> str:
        event, kind = line.event, "heal"
        if isinstance(event, Shot):
            attack_type = transcript.builds[event.fighter].attacks[event.attack].attack_type
            kind = f"{'hit' if event.hit else 'miss'} {attack_type}"
        return f'<p id="e{line.number}" class="{CORNERS[event.fighter]} {kind}">{line.text}</p>'

    beats = groupby(lines, lambda line: line.event.time)
    return mark_safe("".join(f'<li data-time="{float(at):.2f}">{"".join(map(paragraph, of))}</li>' for at, of in beats))


def charts_page(request: Request, show: Show) -> HttpResponse:
    transcript = show.transcript
    timeline = analysis.moments(transcript.builds, transcript.luck, transcript.report)
    curve = _chance_curve(transcript, timeline)
    before, after = analysis.turning_point(curve, transcript.report.outcome)
    has_turned = analysis.is_a_turn(before, after, transcript.report.outcome)
    length, top = float(transcript.report.time), max(build.health for build in transcript.builds)
    healths = [[(float(each.position.time), each.position.health[side]) for each in timeline] for side in (0, 1)]
    chances = [(point.time, point.first) for point in curve], [(point.time, point.second) for point in curve]
    context = {
        "title": f"Charts: {show.names[0]} vs {show.names[1]}",
        "show": show,
        "length": length,
        "top_health": top,
        "health_lines": [polyline(points, length, 0, top) for points in healths],
        "chance_lines": [polyline(points, length, 0, 1) for points in chances],
        "turn": {"x": across(after.time, length), "before": before, "after": after} if has_turned else None,
    }
    return render(request, "combat/partials/charts.html" if request.htmx else "combat/charts.html", context)


def _chance_curve(transcript: Transcript, timeline: list[analysis.Moment]) -> list[analysis.Chance]:
    battle = transcript.builds, transcript.luck, transcript.seed, transcript.bout
    key = "chances:" + blake2b(repr(battle).encode(), digest_size=16).hexdigest()
    curve: list[analysis.Chance] | None = cache.get(key)
    if curve is None:
        points = analysis.chances(transcript.builds, timeline, transcript.report.outcome, bout=transcript.bout)
        curve = sorted([next(points), *for_at_most(_CURVE_SECONDS, points)], key=lambda point: point.events)
        cache.set(key, curve, _CURVE_KEPT_SECONDS)
    return curve


def log_download(show: Show, form: str) -> HttpResponse:
    if form == "json":
        return download(json.dumps(show.transcript.to_data(), ensure_ascii=False), f"{show.filename}.json", JSON)
    return download(show.transcript.to_text(), f"{show.filename}.txt", TEXT)
