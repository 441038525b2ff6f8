"""The page and panel that show what the best-ranked builds have in common."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.request_type import Request
from arena_site.workshop import opponent_queries
from gladiators.rules.build_trends import trends_among

TOP_SIZE = 20


@require_safe
def top_builds(request: Request) -> HttpResponse:
    builds = [each.build for each in opponent_queries.the_top(TOP_SIZE)]
    context = {"title": _("What the best builds use"), "trends": trends_among(builds) if builds else None}
    return render(request, "workshop/partials/trends.html" if request.htmx else "workshop/trends.html", context)
