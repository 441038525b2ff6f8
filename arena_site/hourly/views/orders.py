from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena_site.accounts.access import players_only
from arena_site.common import params
from arena_site.common.posting import posted_from
from arena_site.hourly.models import Giver, Order
from arena_site.hourly.ordering import OrderRefused, cancel_order, place_order
from arena_site.hourly.rules.orders import Instruction
from gladiators.views import own_gladiator

_SUCCEED = "succeed"
"""To enter an heir, and withdraw its forebear in the same hour."""
_ANSWERS = {
    Instruction.TAKE_SHOTS: "It will take every title shot, until you say otherwise.",
    Instruction.DECLINE_SHOTS: "It will decline every title shot that it may, until you say otherwise.",
}


@posted_from("gladiator")
@players_only
def give_order(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = own_gladiator(request, pk)
    if gladiator is None:
        return redirect("stable")
    asked = params.choice(request.POST, "instruction", [*Instruction, _SUCCEED])
    if not asked:
        raise params.BadParameter("Say which order to give.")
    instruction = Instruction.ENTER if asked == _SUCCEED else Instruction(asked)
    try:
        place_order(gladiator, instruction, withdraws_forebear=asked == _SUCCEED)
    except OrderRefused as refusal:
        messages.error(
            request, f"{refusal} Its forebear has not been withdrawn." if asked == _SUCCEED else str(refusal)
        )
        return redirect(gladiator)
    if instruction in _ANSWERS:
        messages.success(request, _ANSWERS[instruction])
    is_ending = instruction is Instruction.WITHDRAW and gladiator.is_entered
    return redirect("career", pk) if is_ending else redirect(gladiator)


@posted_from("gladiator")
@players_only
def cancel(request: HttpRequest, pk: int, instruction: str) -> HttpResponse:
    gladiator = own_gladiator(request, pk)
    if gladiator is None:
        return redirect("stable")
    if instruction not in list(Instruction):
        raise params.BadParameter("There is no such order.")
    order = Order.objects.pending().filter(gladiator=gladiator, instruction=instruction, giver=Giver.OWNER).first()
    if order and cancel_order(order):
        messages.success(request, "Order cancelled.")
    else:
        messages.error(request, "There is no such order to cancel. It has taken effect, or was cancelled already.")
    return redirect(gladiator)
