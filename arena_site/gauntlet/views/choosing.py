"""The screen on which a gift is chosen, and what happens when its form is sent."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena_site.accounts.access import ask_to_sign_in
from arena_site.accounts.blocking import WordFilter
from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.gauntlet import services
from arena_site.gauntlet.cards import as_shown, cards_for
from arena_site.gauntlet.models import Run
from arena_site.gauntlet.opponents import Comparison, opponents_in
from arena_site.gauntlet.readers import Reader
from arena_site.gauntlet.rules.gifts import PILES
from arena_site.gauntlet.rules.tracks import FIGHTS, GHOSTS_IN_VIEW, CannotTake
from arena_site.gauntlet.rules.wording import name_of
from arena_site.gauntlet.visitors import make_room_for_a_run


class ChoiceForm(forms.Form):
    """It names its run, fight and player, so that an old page can never choose for a later one."""

    fight = forms.IntegerField(min_value=1, max_value=FIGHTS)
    choice = forms.IntegerField(min_value=0, max_value=len(PILES) - 1)
    player = forms.IntegerField(required=False)
    run = forms.CharField(required=False)


def choice_page(request: Request, reader: Reader, run: Run) -> HttpResponse:
    number, runner, words = run.fight_count + 1, run.runner_in(run.fight_count), WordFilter()
    opponents = opponents_in(run.track, number, GHOSTS_IN_VIEW, words)
    comparison, *later = (Comparison.of(runner, each) for each in opponents)
    is_unbegun_day = run.gauntlet and not run.pk
    context = {
        "title": run.heading,
        "description": _("Make ten choices and fight ten ghosts, in three minutes."),
        "run": run,
        "number": number,
        "runner": runner,
        "own": as_shown(runner.build, words),
        "comparison": comparison,
        "later": later,
        "cards": cards_for(runner, run.track.offers[number - 1]),
        "action": reverse("gauntlet_start", args=[run.gauntlet_id]) if is_unbegun_day else request.path,
    }
    return reader.remembered_by(render(request, "gauntlet/choice.html", context))


@costly
def take_choice(request: Request, reader: Reader, run: Run) -> HttpResponse:
    form = ChoiceForm(request.POST)
    back = redirect(run if run.pk else "gauntlet" if run.gauntlet else "gauntlet_practice")
    if not form.is_valid():
        messages.error(request, _("Tap one of the three gifts first."))
        return back
    number, choice, player = (form.cleaned_data[name] for name in ("fight", "choice", "player"))
    if not reader.owns(run) or player not in (None, reader.player_id):
        if reader.visitor and (player or run.owner_id):
            return ask_to_sign_in(request)
        messages.error(request, _("That page was for someone else's run, so nothing was chosen."))
        return redirect("gauntlet")
    if not run.gauntlet and form.cleaned_data["run"] != run.key:
        messages.error(request, _("That page was for another practice run, so nothing was chosen."))
        return back
    if number != run.fight_count + 1:
        return _already_chosen(request, run, number, choice)
    if reader.visitor and not run.pk:
        make_room_for_a_run(request)
    try:
        services.choose(run, choice)
    except CannotTake:
        messages.error(request, _("You cannot take that gift. Choose another."))
        return back
    except services.TooLate:
        messages.info(request, _("That gauntlet ended before you began, so nothing was chosen. Here is a new start."))
        return back
    except services.Overtaken:
        stored = reader.runs.filter(gauntlet=run.gauntlet).first()
        return _already_chosen(request, stored, number, choice) if stored else back
    return reader.remembered_by(redirect(run.fight_url(number)))


def _already_chosen(request: Request, run: Run, number: int, choice: int) -> HttpResponse:
    """Answers a second tap, or another tab, with the fight that the first one made."""
    if number > run.fight_count:
        messages.error(request, _("Your run has not reached that fight, so nothing was chosen."))
        return redirect(run if run.pk else "gauntlet")
    if (taken := run.choices[number - 1]) != choice:
        gift = name_of(run.track.offers[number - 1][taken])
        messages.info(
            request, _("You had already taken %(gift)s for this fight, and a choice is final.") % {"gift": gift}
        )
    return redirect(run.fight_url(number))
