"""Loads a stored battle or an exhibition for its replay."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from arena_site.accounts.blocking import WordFilter
from arena_site.common import params
from arena_site.common.request_type import Request
from arena_site.common.responses import lazily
from combat.ceremonies import Stakes, introductions_to
from combat.models import Battle
from combat.replay import Replay, replay_page
from combat.rules.exhibition import Exhibition
from combat.transcript import Transcript
from gladiators.blocked_words import censored
from gladiators.models import Gladiator
from gladiators.rules.links import BadLink


def battle_page(
    request: Request, stored: Battle, replay: Replay, stakes_of: Callable[[Battle], Stakes], template: str, **extra: Any
) -> HttpResponse:
    chances = stored.first_chance, stored.second_chance
    stakes = lazily(lambda: stakes_of(stored))
    return replay_page(
        request,
        replay,
        stored.kind_label,
        chances,
        template,
        introductions=lazily(lambda: introductions_to(stored, stakes)),
        ceremony=lazily(lambda: stakes.ceremony),
        battle=stored,
        **extra,
    )


def read_exhibition(token: str) -> Exhibition:
    try:
        return Exhibition.from_token(token)
    except BadLink as error:
        raise params.BadParameter(str(error)) from None


def stored_battle(pk: int) -> tuple[Battle, Replay]:
    stored = get_object_or_404(Battle.objects.select_related("first__owner", "second__owner", "hour"), pk=pk)
    return stored, Replay(stored.transcript(), (stored.first, stored.second), stored.get_absolute_url(), f"battle-{pk}")


def exhibition_replay(token: str) -> Replay:
    exhibition = read_exhibition(token)
    entered = Gladiator.objects.entered().select_related("owner", "record")
    known = entered.in_bulk([pk for pk in exhibition.gladiators if 0 < pk < params.LARGEST_ID])
    # Anyone can write a link, so it stands for a gladiator only if it carries that gladiator's build.
    first, second = (
        known[pk] if pk in known and known[pk].build == build else None
        for pk, build in zip(exhibition.gladiators, exhibition.builds, strict=True)
    )
    words = WordFilter()
    builds = (
        first.build if first else censored(exhibition.builds[0], words),
        second.build if second else censored(exhibition.builds[1], words),
    )
    transcript = Transcript.fought(builds, exhibition.luck, exhibition.seed, bout=exhibition.bout)
    return Replay(transcript, (first, second), reverse("exhibition", args=[token]), "exhibition")
