"""A day's page: its board and, for a reader who may see them, everyone's choices."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.blocking import WordFilter
from arena_site.common.paging import numbered
from arena_site.gauntlet.choices_taken import choices_taken, may_see_choices
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.readers import Reader


@require_safe
def day(request: HttpRequest, number: int) -> HttpResponse:
    gauntlet = get_object_or_404(Gauntlet, pk=number)
    own = Reader.of(request).run_at(gauntlet)
    runs = Run.objects.filter(gauntlet=gauntlet).ranked().select_related("owner")
    context = {
        "title": str(gauntlet),
        "description": _("See how everyone did in this day's ten fights."),
        "gauntlet": gauntlet,
        "is_over": not gauntlet.is_open(),
        "own": own,
        "page": numbered(runs, request.GET),
        "steps": choices_taken(gauntlet, runs, own, WordFilter()) if may_see_choices(gauntlet, own) else [],
        "has_a_later": Gauntlet.objects.filter(pk=number + 1).exists(),
    }
    return render(request, "gauntlet/day.html", context)
