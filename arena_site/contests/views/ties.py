"""A tie that has been fought, and its games."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from arena_site.common.database import ignore_storage_errors
from arena_site.common.requests import Request
from arena_site.common.throttle import costly
from arena_site.contests.lookups import contest_for, tie_address, ties_of
from arena_site.contests.models import Contest, Entry, State
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.ties import Tie, score_of, tie_chances
from combat.replay import Show, charts_page, log_download, replay_page
from combat.rules.analysis import is_upset
from combat.rules.narration import distinct_names
from combat.rules.odds import Odds, exact_odds
from combat.staging import Ceremony, Introduction
from combat.transcript import Transcript
from gladiators.rules.build import BODY_TRAITS, Build
from gladiators.tags import player_name

_EVEN = 0.1
"""Builds whose chances of the tie are nearer than this are called even."""


@dataclass(frozen=True)
class Meeting:
    contest: Contest
    tie: Tie
    entries: tuple[Entry, Entry]

    @classmethod
    def load(cls, contest: Contest, number: int, slot: int) -> "Meeting":
        tie = get_object_or_404(contest.stored_ties.all(), round=number, slot=slot).tie
        first, second = contest.entries.filter(place__in=tie.places).select_related("owner").order_by("place")
        return cls(contest, tie, (first, second))

    @property
    def address(self) -> str:
        """Its games are under this."""
        return tie_address(self.contest.get_absolute_url(), self.tie)

    @property
    def result_address(self) -> str:
        return f"{self.contest.get_absolute_url() if self.contest.is_duel else self.address}?result=1#result"

    def entry_of(self, player_id: int | None) -> Entry | None:
        return next((entry for entry in self.entries if player_id and entry.owner_id == player_id), None)

    def is_to_be_watched_with(self, own: Entry) -> bool:
        return own.watched_round < self.tie.round <= own.last_round

    @property
    def builds(self) -> tuple[Build, Build]:
        return self.entries[0].build, self.entries[1].build

    @property
    def body_levels(self) -> list[tuple[str, list[int]]]:
        return [(trait.label, [build.level(trait.key) for build in self.builds]) for trait in BODY_TRAITS]

    @property
    def names(self) -> list[str]:
        """A duel is between players, and any other tie between entries."""
        if self.contest.is_duel:
            return [player_name(entry.owner) for entry in self.entries if entry.owner]
        return list(distinct_names(self.builds))

    @property
    def winner(self) -> str | None:
        return None if self.tie.winner is None else self.names[self.tie.places.index(self.tie.winner)]

    @property
    def winning_score(self) -> str:
        return f"{max(self.tie.score)}–{min(self.tie.score)}"

    @property
    def game_winners(self) -> list[str | None]:
        sides = [game.outcome.winner for game in self.tie.games]
        return [None if side is None else self.names[side] for side in sides]

    @cached_property
    def odds(self) -> Odds:
        return exact_odds(*self.builds, bout=True)

    @cached_property
    def chances(self) -> list[tuple[str, float, float]]:
        """Of one game and of the tie, the favorite first."""
        rows = zip(self.names, (self.odds.first, self.odds.second), tie_chances(self.odds), strict=True)
        return sorted(rows, key=lambda row: -row[2])

    @property
    def is_even(self) -> bool:
        return self.chances[0][2] - self.chances[1][2] < _EVEN

    @property
    def is_upset(self) -> bool:
        underdog, _, chance = self.chances[1]
        return self.winner == underdog and is_upset(chance) and not self.is_even

    @property
    def introductions(self) -> list[Introduction]:
        host = self.contest.host_id
        return [Introduction(each, motto=self.contest.taunt * (each.owner_id == host)) for each in self.entries]

    @property
    def is_a_cups_final(self) -> bool:
        cup = self.contest
        return cup.format is Format.CUP and cup.state == State.FINISHED and self.tie.round == cup.rounds_done

    def billing_of(self, game: int) -> str:
        if self.contest.is_duel:
            return f"Duel, game {game}"
        return f"{'The final' if self.is_a_cups_final else f'Round {self.tie.round}'}, game {game}"

    def ceremony_after(self, game: int) -> Ceremony | None:
        if not self.is_a_cups_final or game != len(self.tie.games):
            return None
        return Ceremony("cup", int(self.entries[1].pk == self.contest.winner_id), "The cup is won!", "trophies/cup.svg")

    def show(self, game: int) -> Show:
        if game > len(self.tie.games):
            raise Http404
        transcript = Transcript.fought(self.builds, (0, 0), self.tie.games[game - 1].seed, bout=True)
        return Show(transcript, (None, None), f"{self.address}{game}/", f"game-{game}")


@require_safe
@costly
def tie_page(request: Request, key: str, number: int, slot: int) -> HttpResponse:
    meeting = Meeting.load(contest_for(request, key), number, slot)
    if meeting.contest.is_duel:
        return redirect(meeting.contest)
    own, is_asked = meeting.entry_of(request.user.pk), "result" in request.GET
    context = _context(meeting) | {
        "shows_result": is_asked or not (own and meeting.is_to_be_watched_with(own)),
        "follows_the_switch": not (is_asked or own),
    }
    if own and context["shows_result"]:
        _note_as_watched(meeting, own)
        ahead = (tie for tie in ties_of(meeting.contest, own) if tie.round > max(number, own.watched_round))
        context["next_tie"] = next((tie_address(meeting.contest.get_absolute_url(), tie) for tie in ahead), None)
    return render(request, "contests/tie.html", context)


@costly
def fought_duel(request: Request, duel: Contest) -> HttpResponse:
    """The result is hidden until it is asked for, as the last game's page does."""
    meeting = Meeting.load(duel, 1, 1)
    own = meeting.entry_of(request.user.pk)
    context = _context(meeting) | {"shows_result": "result" in request.GET or bool(own and not own.has_ties_to_watch)}
    if context["shows_result"]:
        players = [entry.owner_id for entry in meeting.entries]
        between = Contest.objects.duels().filter(host__in=players, opponent__in=players)
        unwatched = Entry.objects.unwatched_by(request.user.pk or 0).exclude(contest=duel)
        known = between.filter(state=State.FINISHED).exclude(pk__in=unwatched.values("contest"))
        context["lifetime"] = known.aggregate(
            first=Count("pk", filter=Q(winner__owner=players[0])),
            second=Count("pk", filter=Q(winner__owner=players[1])),
            drawn=Count("pk", filter=Q(winner=None)),
        )
        if own:
            context["rival"] = duel.opponent if own.owner_id == duel.host_id else duel.host
            context["rematch"] = between.taking_entries().order_by("pk").last()
            _note_as_watched(meeting, own)
    return render(request, "contests/tie.html", context)


def _note_as_watched(meeting: Meeting, own: Entry) -> None:
    if meeting.is_to_be_watched_with(own):
        with ignore_storage_errors():
            Entry.objects.filter(pk=own.pk).mark_watched(meeting.tie.round)


def _context(meeting: Meeting) -> dict[str, Any]:
    return {
        "title": " vs ".join(meeting.names),
        "description": f"{meeting.contest}. See both builds, and watch the games.",
        "contest": meeting.contest,
        "meeting": meeting,
    }


@require_safe
@costly
def watch(request: Request, key: str, number: int, slot: int, game: int) -> HttpResponse:
    meeting = Meeting.load(contest_for(request, key), number, slot)
    show, games = meeting.show(game), meeting.tie.games
    return replay_page(
        request,
        show,
        meeting.billing_of(game),
        (meeting.odds.first, meeting.odds.second),
        "contests/game.html",
        introductions=meeting.introductions,
        ceremony=meeting.ceremony_after(game),
        contest=meeting.contest,
        meeting=meeting,
        plays_on="all" in request.GET,
        score_before=score_of(games[: game - 1]),
        next_game=game + 1 if game < len(games) else None,
    )


@require_safe
@costly
def charts(request: Request, key: str, number: int, slot: int, game: int) -> HttpResponse:
    return charts_page(request, Meeting.load(contest_for(request, key), number, slot).show(game))


@require_safe
@costly
def log(request: Request, key: str, number: int, slot: int, game: int, form: str) -> HttpResponse:
    return log_download(Meeting.load(contest_for(request, key), number, slot).show(game), form)
