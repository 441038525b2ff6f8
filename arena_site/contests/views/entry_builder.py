"""The builder's views for entering a contest and for sending a challenge."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.common.request_type import Request
from arena_site.contests.builder_under_twist import UnderATwist
from arena_site.contests.lookups import contest_for
from arena_site.contests.models import Contest
from arena_site.contests.services import dueling, sealed_entries
from arena_site.contests.services.sealed_entries import Refused
from gladiators.rules.build import Build
from gladiators.rules.twists import TWISTS, Twist
from gladiators.sheet import Sheet


class ForAContest(UnderATwist):
    """The main button seals an entry. In someone else's duel, that fights it."""

    def __init__(self, contest: Contest) -> None:
        self.contest, self.twist, self.url = contest, contest.twist, f"{contest.get_absolute_url()}enter/"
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
            sealed_entries.seal(player_of(request), self.contest, sheet.review.build)
        _say_sealed(request, sheet.review.build)
        return redirect(self.contest)

    def _is_an_answer(self, request: Request) -> bool:
        return self.contest.is_duel and self.contest.host_id != request.user.pk

    def check_may_enter(self, request: Request) -> None:
        if not self.contest.takes_entries():
            raise Refused(sealed_entries.why_closed(self.contest))
        if not self.contest.is_duel:
            sealed_entries.check_room(request.user.pk, self.contest)
        elif isinstance(request.user, Player) and self._is_an_answer(request):
            dueling.check_may_answer(request.user, self.contest)


class ForAChallenge(UnderATwist):
    """The main button opens a duel. The sheet's motto is the taunt."""

    not_kept = gettext_lazy("Your challenge is not sent.")

    def __init__(self, twist: Twist, opponent: Player | None) -> None:
        self.twist, self.opponent = twist, opponent
        self.url = reverse("challenge", args=[twist.key, *([opponent.pk] if opponent else [])])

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


def enter(request: Request, key: str, part: str = "") -> HttpResponse:
    return ForAContest(contest_for(request, key)).serve(request, part)


def challenge(request: Request, twist: str, pk: int | None = None, part: str = "") -> HttpResponse:
    if twist not in TWISTS:
        raise Http404
    opponent = get_object_or_404(Player, pk=pk, has_left=False) if pk else None
    return ForAChallenge(TWISTS[twist], opponent).serve(request, part)
