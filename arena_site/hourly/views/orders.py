from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from arena_site.accounts.access import player_of
from arena_site.common import params
from arena_site.hourly.models import Giver, Order
from arena_site.hourly.ordering import OrderRefused, cancel_order, place_order
from arena_site.hourly.rules.orders import Instruction
from gladiators.models import Gladiator
from gladiators.sheet import Sheet


@require_POST
@login_required
def give_order(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = get_object_or_404(Gladiator, pk=pk, owner=player_of(request))
    instruction = params.choice(request.POST, "instruction", list(Instruction))
    if not instruction:
        raise params.BadParameter("Say which order to give.")
    if instruction == Instruction.ENTER and _has_blocked_words(gladiator):
        messages.error(request, "One of its names has a word that this arena no longer allows. Edit it first.")
        return redirect(gladiator)
    try:
        place_order(gladiator, Instruction(instruction))
    except OrderRefused as refusal:
        messages.error(request, str(refusal))
    return redirect(gladiator)


@require_POST
@login_required
def cancel(request: HttpRequest, pk: int, instruction: str) -> HttpResponse:
    gladiator = get_object_or_404(Gladiator, pk=pk, owner=player_of(request))
    if instruction not in list(Instruction):
        raise params.BadParameter("There is no such order.")
    order = Order.objects.pending().filter(gladiator=gladiator, instruction=instruction, giver=Giver.OWNER).first()
    if order and cancel_order(order):
        messages.success(request, "Order cancelled.")
    else:
        messages.error(request, "There is no such order to cancel. It has taken effect, or was cancelled already.")
    return redirect(gladiator)


def _has_blocked_words(gladiator: Gladiator) -> bool:
    """A draft may be older than the word's place on the list."""
    sheet = Sheet.of(gladiator.build, gladiator.motto)
    sheet.refuse_blocked_words()
    return bool(sheet.errors)
