"""The views that place and cancel orders."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from arena_site.accounts.access import players_only
from arena_site.common import params
from arena_site.common.decorators import post_or_redirect_to
from arena_site.hourly.models import Giver, Order
from arena_site.hourly.order_services import OrderRefused, cancel_order, place_order
from arena_site.hourly.rules.orders import Instruction
from combat.models import Record
from gladiators.models import Gladiator
from gladiators.ownership import own_gladiator

_SUCCEED = "succeed"
"""The instruction that enters an heir and withdraws its forebear in the same hour."""
_ANSWERS = {
    Instruction.TAKE_SHOTS: gettext_noop("It will take every title shot, until you say otherwise."),
    Instruction.DECLINE_SHOTS: gettext_noop("It will decline every title shot that it may, until you say otherwise."),
}


@post_or_redirect_to("gladiator")
@players_only
def give_order(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = own_gladiator(request, pk)
    if gladiator is None:
        return redirect("stable")
    asked = params.choice(request.POST, "instruction", [*Instruction, _SUCCEED])
    if not asked:
        raise params.BadParameter(_("Say what the gladiator should do."))
    instruction = Instruction.ENTER if asked == _SUCCEED else Instruction(asked)
    try:
        place_order(gladiator, instruction, withdraws_forebear=asked == _SUCCEED)
    except OrderRefused as refusal:
        more = _of_the_forebear(gladiator, asked) if instruction is Instruction.ENTER else ""
        messages.error(request, f"{refusal} {more}".strip())
        return redirect(gladiator)
    if instruction in _ANSWERS:
        messages.success(request, _(_ANSWERS[instruction]))
    is_ending = instruction is Instruction.WITHDRAW and gladiator.is_entered
    return redirect("career", pk) if is_ending else redirect(gladiator)


@post_or_redirect_to("gladiator")
@players_only
def cancel(request: HttpRequest, pk: int, instruction: str) -> HttpResponse:
    gladiator = own_gladiator(request, pk)
    if gladiator is None:
        return redirect("stable")
    if instruction not in list(Instruction):
        raise params.BadParameter(_("There is no such change to cancel."))
    order = Order.objects.pending().filter(gladiator=gladiator, instruction=instruction, giver=Giver.OWNER).first()
    is_the_entry = instruction == Instruction.ENTER and Order.objects.pending().filter(for_heir=gladiator).exists()
    was_one_of_two = order and (order.for_heir_id or is_the_entry)
    if order and cancel_order(order):
        both = _("Both are canceled. The older gladiator stays in the arena, and its heir is a draft again.")
        messages.success(request, both if was_one_of_two else _("That is canceled."))
    else:
        messages.error(request, _("That has already happened, or was already canceled."))
    return redirect(gladiator)


def _of_the_forebear(heir: Gladiator, asked: str) -> str:
    """Says what becomes of the forebear, when its heir's entry is refused."""
    if Order.objects.pending().filter(gladiator=heir.heir_of_id or 0, instruction=Instruction.WITHDRAW).exists():
        return _("The gladiator that it follows still withdraws at the next hour, as you asked earlier.")
    is_in_the_arena = Record.objects.in_arena().filter(pk=heir.heir_of_id or 0).exists()
    return _("The gladiator that it follows has not been withdrawn.") if asked == _SUCCEED and is_in_the_arena else ""
