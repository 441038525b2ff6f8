"""The charts of one battle: both fighters' health, and their chances of winning as it went."""

from hashlib import blake2b

from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from arena_site.common.request_type import Request
from arena_site.common.tags import percent
from arena_site.common.throttle import for_at_most
from combat.chart_geometry import across, polyline
from combat.replay import Replay
from combat.rules import analysis
from combat.transcript import Transcript

_CURVE_SECONDS = 1.5
_CURVE_KEPT_SECONDS = 86400


def charts_page(request: Request, replay: Replay) -> HttpResponse:
    transcript = replay.transcript
    timeline = analysis.moments(transcript.builds, transcript.luck, transcript.report)
    curve = _chance_curve(transcript, timeline, analysis.MOST_POINTS)
    before, after = analysis.turning_point(curve, transcript.report.outcome)
    has_turned = analysis.is_a_turn(before, after, transcript.report.outcome)
    length, top = float(transcript.report.time), max(build.health for build in transcript.builds)
    healths = [[(float(each.position.time), each.position.health[side]) for each in timeline] for side in (0, 1)]
    chances = [(point.time, point.first) for point in curve], [(point.time, point.second) for point in curve]
    context = {
        "title": _("Charts: %(fight)s") % {"fight": replay.title},
        "replay": replay,
        "length": length,
        "top_health": top,
        "health_lines": [polyline(points, length, 0, top) for points in healths],
        "chance_lines": [polyline(points, length, 0, 1) for points in chances],
        "turn": {"x": across(after.time, length), "before": before, "after": after} if has_turned else None,
    }
    return render(request, "combat/partials/charts.html" if request.htmx else "combat/charts.html", context)


def running_chances(transcript: Transcript) -> list[dict[str, object]]:
    """Returns both fighters' chances after each moment, for the meter under the ring."""
    timeline = analysis.moments(transcript.builds, transcript.luck, transcript.report)
    return [
        {
            "events": point.events,
            "shares": [round(float(point.first), 3), round(float(point.second), 3)],
            "words": [percent(point.first), percent(point.second)],
        }
        for point in _chance_curve(transcript, timeline, len(timeline))
    ]


def _chance_curve(transcript: Transcript, timeline: list[analysis.Moment], most: int) -> list[analysis.Chance]:
    battle = transcript.builds, transcript.luck, transcript.seed, transcript.bout, most
    key = "chances:" + blake2b(repr(battle).encode(), digest_size=16).hexdigest()
    curve: list[analysis.Chance] | None = cache.get(key)
    if curve is None:
        points = analysis.chances(
            transcript.builds, timeline, transcript.report.outcome, bout=transcript.bout, most=most
        )
        curve = sorted([next(points), *for_at_most(_CURVE_SECONDS, points)], key=lambda point: point.events)
        cache.set(key, curve, _CURVE_KEPT_SECONDS)
    return curve
