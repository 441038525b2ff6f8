"""The pages of a match that has been fought, and of each of its fights."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.database import ignore_storage_errors
from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.contests.brackets import round_name
from arena_site.contests.lookups import contest_for, match_url, matches_of
from arena_site.contests.models import Contest, Entry, State
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.matches import Match, match_chances, score_of
from combat.ceremonies import Ceremony, Introduction
from combat.replay import Replay, log_download, replay_page
from combat.replay_charts import charts_page
from combat.rules.analysis import is_upset
from combat.rules.narration import distinct_names
from combat.rules.odds import Odds, exact_odds
from combat.transcript import Transcript
from gladiators.rules.build import BODY_TRAITS, Build
from gladiators.tags import player_name

_EVEN = 0.1
"""Builds whose chances of winning the match are nearer than this are called even."""


@dataclass(frozen=True, slots=True)
class Chances:
    name: str
    of_a_fight: float
    of_the_match: float


@dataclass(frozen=True)
class FoughtMatch:
    contest: Contest
    result: Match
    entries: tuple[Entry, Entry]

    @classmethod
    def load(cls, contest: Contest, number: int, slot: int) -> "FoughtMatch":
        match = get_object_or_404(contest.stored_ties.all(), round=number, slot=slot).match
        first, second = contest.entries.filter(place__in=match.places).select_related("owner").order_by("place")
        return cls(contest, match, (first, second))

    @property
    def url(self) -> str:
        """The URLs of the match's fights are under this one."""
        return match_url(self.contest.get_absolute_url(), self.result)

    @property
    def result_url(self) -> str:
        return f"{self.contest.get_absolute_url() if self.contest.is_duel else self.url}?result=1#result"

    def entry_of(self, player_id: int | None) -> Entry | None:
        return next((entry for entry in self.entries if player_id and entry.owner_id == player_id), None)

    def is_to_be_watched_with(self, own: Entry) -> bool:
        return own.is_still_to_watch(self.result.round)

    @property
    def builds(self) -> tuple[Build, Build]:
        return self.entries[0].build, self.entries[1].build

    @property
    def body_levels(self) -> list[tuple[str, list[int]]]:
        return [(trait.label, [build.level(trait.key) for build in self.builds]) for trait in BODY_TRAITS]

    @property
    def names(self) -> list[str]:
        """A duel is between players, and any other match between entries."""
        if self.contest.is_duel:
            return [player_name(entry.owner) for entry in self.entries if entry.owner]
        return list(distinct_names(self.builds))

    @property
    def winner(self) -> str | None:
        return None if self.result.winner is None else self.names[self.result.places.index(self.result.winner)]

    @property
    def winning_score(self) -> str:
        return f"{max(self.result.score)}–{min(self.result.score)}"

    @property
    def game_winners(self) -> list[str | None]:
        sides = [game.outcome.winner for game in self.result.games]
        return [None if side is None else self.names[side] for side in sides]

    @cached_property
    def odds(self) -> Odds:
        return exact_odds(*self.builds, bout=True)

    @cached_property
    def chances(self) -> list[Chances]:
        """The favorite comes first."""
        rows = zip(self.names, (self.odds.first, self.odds.second), match_chances(self.odds), strict=True)
        chances = [Chances(name, of_a_fight, of_the_match) for name, of_a_fight, of_the_match in rows]
        return sorted(chances, key=lambda each: -each.of_the_match)

    @property
    def is_even(self) -> bool:
        return self.chances[0].of_the_match - self.chances[1].of_the_match < _EVEN

    @property
    def is_upset(self) -> bool:
        underdog = self.chances[1]
        return self.winner == underdog.name and is_upset(underdog.of_the_match) and not self.is_even

    @property
    def introductions(self) -> list[Introduction]:
        taunts = {self.contest.host_id: self.contest.taunt}
        return [Introduction(each, motto=taunts.get(each.owner_id, "")) for each in self.entries]

    @property
    def is_a_cups_final(self) -> bool:
        cup = self.contest
        return cup.format is Format.CUP and cup.state == State.FINISHED and self.result.round == cup.rounds_done

    @property
    def round_name(self) -> str:
        return round_name(self.result.round)

    def heading_for(self, game: int) -> str:
        if self.contest.is_duel:
            return _("Duel, fight %(fight)s") % {"fight": game}
        if self.is_a_cups_final:
            return _("The final, fight %(fight)s") % {"fight": game}
        return _("Round %(round)s, fight %(fight)s") % {"round": self.result.round, "fight": game}

    def ceremony_after(self, game: int) -> Ceremony | None:
        if not self.is_a_cups_final or game != len(self.result.games):
            return None
        side = self.result.places.index(self.result.goes_through)
        return Ceremony("cup", side, _("The cup is won!"), "trophies/cup.svg")

    def show(self, game: int) -> Replay:
        if game > len(self.result.games):
            raise Http404
        transcript = Transcript.fought(self.builds, (0, 0), self.result.games[game - 1].seed, bout=True)
        return Replay(transcript, (None, None), f"{self.url}{game}/", f"game-{game}")


@require_safe
@costly
def match_page(request: Request, key: str, number: int, slot: int) -> HttpResponse:
    fought = FoughtMatch.load(contest_for(request, key), number, slot)
    if fought.contest.is_duel:
        return redirect(fought.contest)
    own, is_asked = fought.entry_of(request.user.pk), "result" in request.GET
    context = _context(fought) | {
        "shows_result": is_asked or not (own and fought.is_to_be_watched_with(own)),
        "follows_the_switch": not (is_asked or own),
    }
    if own and context["shows_result"]:
        _note_as_watched(fought, own)
        ahead = (
            match
            for match in matches_of(fought.contest, own)
            if match.round > number and own.is_still_to_watch(match.round)
        )
        context["next_match_url"] = next((match_url(fought.contest.get_absolute_url(), match) for match in ahead), None)
    return render(request, "contests/match.html", context)


@costly
def fought_duel(request: Request, duel: Contest) -> HttpResponse:
    """Hides the result until it is asked for, as the link after the last fight does."""
    fought = FoughtMatch.load(duel, 1, 1)
    own = fought.entry_of(request.user.pk)
    context = _context(fought) | {"shows_result": "result" in request.GET or bool(own and not own.has_matches_to_watch)}
    if context["shows_result"]:
        players = [entry.owner_id for entry in fought.entries]
        between = Contest.objects.duels().filter(host__in=players, opponent__in=players)
        unwatched = Entry.objects.unwatched_by(request.user.pk or 0).exclude(contest=duel)
        known = between.filter(state=State.FINISHED).exclude(pk__in=unwatched.values("contest"))
        context["lifetime"] = known.aggregate(
            first=Count("pk", filter=Q(winner__owner=players[0])),
            second=Count("pk", filter=Q(winner__owner=players[1])),
            drawn=Count("pk", filter=Q(winner=None)),
        )
        if own:
            context["other_player"] = duel.opponent if own.owner_id == duel.host_id else duel.host
            context["rematch"] = between.taking_entries().order_by("pk").last()
            _note_as_watched(fought, own)
    return render(request, "contests/match.html", context)


def _note_as_watched(fought: FoughtMatch, own: Entry) -> None:
    if fought.is_to_be_watched_with(own):
        with ignore_storage_errors():
            Entry.objects.filter(pk=own.pk).mark_watched(fought.result.round)


def _context(fought: FoughtMatch) -> dict[str, Any]:
    first, second = fought.names
    return {
        "title": _("%(first)s vs %(second)s") % {"first": first, "second": second},
        "description": _("See both builds and watch the fights, in %(contest)s.") % {"contest": fought.contest},
        "contest": fought.contest,
        "match": fought,
    }


@require_safe
@costly
def watch(request: Request, key: str, number: int, slot: int, game: int) -> HttpResponse:
    fought = FoughtMatch.load(contest_for(request, key), number, slot)
    show, games = fought.show(game), fought.result.games
    return replay_page(
        request,
        show,
        fought.heading_for(game),
        (fought.odds.first, fought.odds.second),
        "contests/match_fight.html",
        introductions=fought.introductions,
        ceremony=fought.ceremony_after(game),
        contest=fought.contest,
        match=fought,
        plays_on="all" in request.GET,
        score_before=score_of(games[: game - 1]),
        next_game=game + 1 if game < len(games) else None,
    )


@require_safe
@costly
def charts(request: Request, key: str, number: int, slot: int, game: int) -> HttpResponse:
    return charts_page(request, FoughtMatch.load(contest_for(request, key), number, slot).show(game))


@require_safe
@costly
def log(request: Request, key: str, number: int, slot: int, game: int, form: str) -> HttpResponse:
    return log_download(FoughtMatch.load(contest_for(request, key), number, slot).show(game), form)
