"""What the builder can start from: a ready-made style, one of the player's own, a link, or a copy."""

from dataclasses import replace
from random import Random

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from arena_site.accounts.blocking import WordFilter
from arena_site.common import params
from gladiators.blocked_words import censored
from gladiators.models import Gladiator
from gladiators.rules import invented_names, links
from gladiators.rules.build import Build
from gladiators.rules.looks import Look
from gladiators.rules.starters import STARTERS, Starter
from gladiators.rules.twist_fitting import starters_for
from gladiators.rules.twists import Twist
from gladiators.sheet import Sheet

_NAMESAKES_TRIED = 20
_LATEST_COMPARED = 20


class OpeningQuery(params.QueryForm):
    copy = params.Number()
    heir = params.Number()
    start = params.Choice([starter.key for starter in STARTERS])


def styles_for(sheet: Sheet) -> list[Starter]:
    """Returns the ready-made styles with new looks for each form, or gladiators would share just seven looks.

    The form's token seeds the looks, so they stay the same on that form.
    """
    return [
        replace(each, build=replace(each.build, chosen_look=Look.from_names([str(sheet.token), each.key])))
        for each in starters_for(sheet.twist)
    ]


def picked_style(sheet: Sheet, key: str) -> Starter | None:
    """Returns the style under the name that the player has typed, or under none, since naming it comes next."""
    style = next((each for each in styles_for(sheet) if each.key == key), None)
    return style and replace(style, build=replace(style.build, name=sheet.review.build.name))


def picked_own(request: HttpRequest, form: QueryDict) -> Build | None:
    own = Gladiator.objects.filter(owner=request.user.pk or 0, pk=params.number(form, "own") or 0).first()
    if own is None:
        messages.error(request, _("That build is not yours, or you are signed out."))
    return own.build if own else None


def best_of(player_id: int | None) -> Gladiator | None:
    """Returns the player's highest-rated gladiator in the arena or, with none there, among the last to leave."""
    own = Gladiator.objects.filter(owner=player_id or 0, record__isnull=False).select_related("record")
    latest = own.order_by(F("record__withdrawn_in").desc(nulls_first=True), "pk")[:_LATEST_COMPARED]
    return max(latest, key=lambda each: (not each.record.is_withdrawn, each.record.career.rating), default=None)


def sheet_asked_for(request: HttpRequest, twist: Twist) -> Sheet | None:
    if token := request.GET.get("share"):
        try:
            build = links.shared_build(token)
        except links.BadLink as error:
            raise params.BadParameter(str(error)) from None
        namesakes = Gladiator.objects.entered().filter(name=build.name).order_by("pk")[:_NAMESAKES_TRIED]
        original = next((each for each in namesakes if each.build == build), None)
        sheet = Sheet.of(original.build if original else censored(build, WordFilter()))
        sheet.copied_from_id = original.pk if original else None
        return sheet
    asked = OpeningQuery.read(request.GET)
    if pk := asked["heir"] or asked["copy"]:
        sheet = _copy_of(get_object_or_404(Gladiator.objects.visible_to(request.user.pk), pk=pk), request.user.pk)
        sheet.heir_of_id = asked["heir"]  # Saving checks that it is the player's own.
        return sheet
    return next((Sheet.of(each.build) for each in starters_for(twist) if each.key == asked["start"]), None)


def _copy_of(original: Gladiator, player_id: int | None) -> Sheet:
    """A copy keeps the look. A player's own gets a number after its name, and anyone else's gets a new name."""
    sheet = Sheet.of(original.build)
    sheet.copied_from_id = original.pk
    taken = [original.name, *Gladiator.objects.filter(owner=player_id or 0).values_list("name", flat=True)]
    if player_id and original.owner_id == player_id:
        sheet.rename(invented_names.sequel_name(original.name, taken))
    else:
        sheet.rename(invented_names.unused_gladiator_name(Random(), taken))
    return sheet
