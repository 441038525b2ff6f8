"""The builder's views for entering a contest and for sending a challenge."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.common.requests import Request
from arena_site.common.responses import lazily
from arena_site.common.throttle import RateLimit, TooManyRequests, costly
from arena_site.contests.lookups import contest_for
from arena_site.contests.models import Contest, Entry
from arena_site.contests.playing import dueling, sealing
from arena_site.contests.playing.sealing import Refused
from arena_site.hourly.status import status_of
from arena_site.workshop.builder import build_for
from arena_site.workshop.field import Opponent
from arena_site.workshop.page import total_for
from arena_site.workshop.panels import odds_against, panel_for
from arena_site.workshop.purposes import Purpose
from arena_site.workshop.starting import best_of
from gladiators.drafts import CannotSave
from gladiators.models import Gladiator
from gladiators.namesakes import with_namesakes_marked
from gladiators.rules.build import Build
from gladiators.rules.fitting import starters_for
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.twists import TWISTS, Twist
from gladiators.sheet import Sheet

_SEALS_A_MINUTE = 30
_PAST_CUPS = 2
_PAST_ENTRIES = 16


class UnderATwist(Purpose):
    """What building for a contest and for a trial have in common."""

    template = "contests/entering.html"
    is_sealed = True
    not_kept: str | Promise = gettext_lazy("Your entry is not sealed.")

    @abstractmethod
    def keep(self, request: Request, sheet: Sheet) -> HttpResponse: ...

    def save(self, request: Request, sheet: Sheet) -> HttpResponse:
        try:
            RateLimit(request, "seal", _SEALS_A_MINUTE).take()
            return self.keep(request, sheet)
        except (CannotSave, TooManyRequests) as error:
            raise CannotSave(f"{self.not_kept} {error}") from None

    def opening_sheet(self, request: Request) -> Sheet:
        return Sheet.from_stock(with_invented_names(self.opening_build(), Random()))

    def opening_build(self) -> Build:
        """Picks a ready-made build at random, or an entry that was sealed unchanged would be easy to guess."""
        return Random().choice(starters_for(self.twist)).build

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        own = Gladiator.objects.filter(owner=request.user.pk or 0).order_by("-pk")
        context: dict[str, Any] = {"twist": self.twist}
        context["own_builds"] = lazily(lambda: with_namesakes_marked(own)) if request.user.is_authenticated else []
        context["best_own"] = best_of(request.user.pk) if self.is_sealed else None
        context["would_replace"] = partial(self.would_replace, request)  # Only a build kept through sign-in asks.
        try:
            self.check_may_enter(request)
        except Refused as error:
            context["obstacle"] = str(error)
        return context

    def check_may_enter(self, request: Request) -> None:
        """Raises what sealing would, so that nobody builds for nothing."""

    def odds(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        cups = Contest.objects.filter(daily=True, twist_key=self.twist.key).drawn().exclude(winner=None).order_by("-pk")
        past = Entry.objects.revealed().filter(contest__in=cups[:_PAST_CUPS]).order_by("rank", "pk")[:_PAST_ENTRIES]
        builds = [starter.build for starter in starters_for(self.twist)] + [entry.build for entry in past]
        opponents = [Opponent(build, is_of_a_contest=True) for build in builds]
        return odds_against(sheet, opponents, status_of(request).rules) | {"has_past_entries": bool(past)}

    def serve(self, request: Request, part: str) -> HttpResponse:
        """Answers with the page, or with the `part` of it that is updated as the player types."""
        if not part:
            return build_for(request, self)
        if request.method != "POST":
            return redirect(self.address)
        return total_for(request, self) if part == "total" else panel_for(request, self, "odds", costly(self.odds))


class ForAContest(UnderATwist):
    """The main button seals an entry. In someone else's duel, that fights it."""

    def __init__(self, contest: Contest) -> None:
        self.contest, self.twist, self.address = contest, contest.twist, f"{contest.get_absolute_url()}enter/"
        self.is_for_a_named_player = contest.opponent_id is not None

    def would_replace(self, request: Request) -> bool:
        return self.contest.entries.sealed().filter(owner=request.user.pk or 0).exists()

    def opening_sheet(self, request: Request) -> Sheet:
        entry = self.contest.entries.filter(owner=request.user.pk or 0).first()
        return Sheet.of(entry.build, self.contest.taunt) if entry else super().opening_sheet(request)

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        return super().context(request, sheet) | {
            "title": _("Build for %(contest)s") % {"contest": self.contest},
            "contest": self.contest,
            "closes_at": self.contest.closes_at,
            "fights_at_once": self._is_an_answer(request),
            "takes_a_taunt": self.contest.is_duel and not self._is_an_answer(request),
        }

    def keep(self, request: Request, sheet: Sheet) -> HttpResponse:
        if self._is_an_answer(request):
            dueling.answer(player_of(request), self.contest, sheet.review.build)
            messages.success(request, _("The duel has been fought."), extra_tags="saved")
            return redirect(self.contest)
        if self.contest.is_duel:
            dueling.amend(player_of(request), self.contest, sheet.review.build, sheet.motto)
        else:
            sealing.seal(player_of(request), self.contest, sheet.review.build)
        _say_sealed(request, sheet.review.build)
        return redirect(self.contest)

    def _is_an_answer(self, request: Request) -> bool:
        return self.contest.is_duel and self.contest.host_id != request.user.pk

    def check_may_enter(self, request: Request) -> None:
        if not self.contest.takes_entries():
            raise Refused(sealing.why_closed(self.contest))
        if not self.contest.is_duel:
            sealing.check_room(request.user.pk, self.contest)
        elif isinstance(request.user, Player) and self._is_an_answer(request):
            dueling.check_may_answer(request.user, self.contest)


class ForAChallenge(UnderATwist):
    """The main button opens a duel. The sheet's motto is the taunt."""

    not_kept = gettext_lazy("Your challenge is not sent.")

    def __init__(self, twist: Twist, opponent: Player | None) -> None:
        self.twist, self.opponent = twist, opponent
        self.address = reverse("challenge", args=[twist.key, *([opponent.pk] if opponent else [])])

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        return super().context(request, sheet) | {
            "title": _("Build for a duel"),
            "opponent": self.opponent,
            "takes_a_taunt": True,
        }

    def check_may_enter(self, request: Request) -> None:
        if isinstance(request.user, Player):
            dueling.check_may_challenge(request.user, self.opponent)

    def keep(self, request: Request, sheet: Sheet) -> HttpResponse:
        build, player = sheet.review.build, player_of(request)
        duel = dueling.challenge(player, self.twist, build, sheet.motto, self.opponent, token=sheet.token)
        _say_sealed(request, build)
        if dueling.open_challenges(player, self.opponent).exclude(pk=duel.pk).exists():
            messages.info(request, _("This is a new challenge. Your earlier one is still open."))
        return redirect(duel)


def _say_sealed(request: Request, build: Build) -> None:
    messages.success(request, _("%(name)s is sealed.") % {"name": build.name}, extra_tags="saved")


def builder_routes(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """Returns the routes for a view that calls `UnderATwist.serve`: its page, and the parts that are updated."""
    return [
        path(route, view, name=name),
        *(path(f"{route}{part}/", view, {"part": part}) for part in ("total", "odds")),
    ]


def enter(request: Request, key: str, part: str = "") -> HttpResponse:
    return ForAContest(contest_for(request, key)).serve(request, part)


def challenge(request: Request, twist: str, pk: int | None = None, part: str = "") -> HttpResponse:
    if twist not in TWISTS:
        raise Http404
    opponent = get_object_or_404(Player, pk=pk, has_left=False) if pk else None
    return ForAChallenge(TWISTS[twist], opponent).serve(request, part)
