"""The form and views with which players report an offensive name."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player, Report
from arena_site.common.throttle import RateLimit
from gladiators.models import Gladiator, NameReport

_REPORTS_A_MINUTE = 5


class ReportForm(forms.Form):
    note = forms.CharField(label=gettext_lazy("What is wrong? (optional)"), max_length=200, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def report(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = get_object_or_404(Gladiator.objects.entered(), pk=pk)
    return report_page(request, NameReport, "gladiators/report.html", gladiator.get_absolute_url(), gladiator=gladiator)


def report_page(request: HttpRequest, reports: type[Report], template: str, back: str, **subject: Any) -> HttpResponse:
    """Shows or stores a report. The one `subject` has the same name in the model and in the template."""
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, template, {"title": _("Report a name"), "form": form, "back": back, **subject})
    RateLimit(request, "report", _REPORTS_A_MINUTE).take()
    reporter = player_of(request)
    with transaction.atomic():
        Player.objects.lock_for_update(reporter.pk)
        reports._default_manager.update_or_create(form.cleaned_data, reporter=reporter, reviewed=False, **subject)
    messages.success(request, _("Thank you. An admin will look at it."))
    return redirect(back)
