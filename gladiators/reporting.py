"""Players report offensive names to the operator."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from arena_site.accounts.access import player_of, players_only
from arena_site.common.throttle import Allowance
from gladiators.models import Gladiator, NameReport

_REPORTS_A_MINUTE = 5


class ReportForm(forms.Form):
    note = forms.CharField(label="What is wrong? (optional)", max_length=200, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def report(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = get_object_or_404(Gladiator.objects.entered(), pk=pk)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "gladiators/report.html", {"title": "Report a name", "gladiator": gladiator, "form": form}
        )
    Allowance(request, "report", _REPORTS_A_MINUTE).take()
    NameReport.objects.update_or_create(
        form.cleaned_data, gladiator=gladiator, reporter=player_of(request), reviewed=False
    )
    messages.success(request, "Thank you. The operator will look at it.")
    return redirect(gladiator)
