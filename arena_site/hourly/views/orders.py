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


@posted_from("gladiator")
@players_only
def give_order(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = own_gladiator(request, pk)
    if gladiator is None:
        return redirect("stable")
    instruction = params.choice(request.POST, "instruction", list(Instruction))
    if not instruction:
        raise params.BadParameter("Say which order to give.")
    try:
        place_order(gladiator, Instruction(instruction))
    except OrderRefused as refusal:
        messages.error(request, str(refusal))
    return redirect(gladiator)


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
