"""A gladiator's portrait and build file, and deleting a draft."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player
from arena_site.common.decorators import cached_for_everyone, cached_for_visitors, post_or_redirect_to
from gladiators.models import Gladiator, Stage
from gladiators.ownership import own_gladiator
from gladiators.rules.portrait import portrait_svg
from gladiators.sharing import build_download


@cached_for_visitors
@require_safe
def build_file(request: HttpRequest, pk: int) -> HttpResponse:
    return build_download(get_object_or_404(Gladiator.objects.visible_to(request.user.pk), pk=pk).build)


@cached_for_everyone
@require_safe
@cache_control(public=True, max_age=86400)
def portrait(request: HttpRequest, pk: int) -> HttpResponse:
    return HttpResponse(portrait_svg(get_object_or_404(Gladiator.objects.entered(), pk=pk).build), "image/svg+xml")


@post_or_redirect_to("gladiator")
@players_only
def delete_draft(request: HttpRequest, pk: int) -> HttpResponse:
    gladiator = own_gladiator(request, pk)
    if gladiator is None:
        return redirect("stable")
    with transaction.atomic():
        Player.objects.lock_for_update(player_of(request).pk)
        was_a_draft = Gladiator.objects.filter(pk=pk, stage=Stage.DRAFT).delete()[0]
    if was_a_draft:
        messages.success(request, _("The draft %(name)s is deleted.") % {"name": gladiator.name})
        return redirect("stable")
    messages.error(request, _("Only a draft can be deleted."))
    return redirect(gladiator)
