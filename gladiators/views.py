"""A gladiator's portrait and build file, and deleting a draft."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player
from arena_site.common.addresses import link_to
from arena_site.common.posting import posted_from
from arena_site.common.responses import JSON, download
from gladiators.models import Gladiator, Stage
from gladiators.rules import links
from gladiators.rules.build import Build
from gladiators.rules.build_file import write_build
from gladiators.rules.portrait import portrait_svg


def share_address(build: Build, builder: str = "") -> str | None:
    """In the workshop, or the `builder` at another address. None for the rare build whose names do not fit."""
    try:
        return f"{builder or reverse('builder')}?share={links.share_token(build)}"
    except links.TooLongForLink:
        return None


def share_link(request: HttpRequest, build: Build) -> str | None:
    address = share_address(build)
    return address and link_to(request, address)


def build_download(build: Build) -> HttpResponse:
    return download(write_build(build), f"{slugify(build.name, allow_unicode=True) or 'build'}.json", JSON)


@require_safe
def build_file(request: HttpRequest, pk: int) -> HttpResponse:
    return build_download(get_object_or_404(Gladiator.objects.visible_to(request.user.pk), pk=pk).build)


@require_safe
@cache_control(public=True, max_age=86400)
def portrait(request: HttpRequest, pk: int) -> HttpResponse:
    return HttpResponse(portrait_svg(get_object_or_404(Gladiator.objects.entered(), pk=pk).build), "image/svg+xml")


def own_gladiator(request: HttpRequest, pk: int) -> Gladiator | None:
    """None, and the player is told, if it is gone: a second tap or an old page may still ask for a deleted draft."""
    gladiator = Gladiator.objects.filter(pk=pk).first()
    if gladiator is None:
        messages.info(request, "That draft is no longer in your stable.")
    elif gladiator.owner_id != player_of(request).pk:
        raise Http404
    return gladiator


@posted_from("gladiator")
@players_only
def delete_draft(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = own_gladiator(request, pk)
    if gladiator is None:
        return redirect("stable")
    with transaction.atomic():
        Player.objects.take_turn(player_of(request).pk)
        was_a_draft = Gladiator.objects.filter(pk=pk, stage=Stage.DRAFT).delete()[0]
    if was_a_draft:
        messages.success(request, f"The draft {gladiator.name} is deleted.")
        return redirect("stable")
    messages.error(request, "Only a draft can be deleted.")
    return redirect(gladiator)
