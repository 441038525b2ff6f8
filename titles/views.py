"""The pages of the five titles."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first
from arena_site.common.responses import lazily
from combat.rules.career import FORM_FIGHTS
from titles.championships import Championship, championships
from titles.models import Reign
from titles.rules.classes import CLASSES, WeightClass

_REIGNS_A_PAGE = 10


@cached_for_visitors
@require_safe
def all_titles(request: HttpRequest) -> HttpResponse:
    context = {
        "title": _("Titles"),
        "description": _("See who holds each of the five titles, and who fights for it next."),
        "championships": lazily(championships),
    }
    return render(request, "titles/titles.html", context)


@cached_for_visitors
@require_safe
def championship(request: HttpRequest, name: str) -> HttpResponse:
    if name not in CLASSES:
        raise Http404
    weight_class = WeightClass(name)
    title = lazily(lambda: championships([weight_class], in_full=True)[0])
    reigns = Reign.objects.filter(weight_class=name).select_related("gladiator__owner", "began_in")
    reigns = reigns.defer("gladiator__build_data")
    context = {
        "title": _("The %(name)s title") % {"name": weight_class.label},
        "description": lazily(lambda: _description_of(title)),
        "championship": title,
        "classes": CLASSES,
        "form_fights": FORM_FIGHTS,
        "page": lazily(lambda: newest_first(reigns, request.GET, "began", _REIGNS_A_PAGE)),
    }
    return render(request, "titles/championship.html", context)


def _description_of(title: Championship) -> str:
    if title.reign:
        return _("%(name)s is champion. See who is in line to challenge.") % {"name": title.reign.gladiator.name}
    return _("This title has no champion. See who is in line for it.")
