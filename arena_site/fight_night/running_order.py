"""A past night's show as one reader goes through it: what is left to watch, and what comes after each fight."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from arena_site.accounts.access import player_of
from arena_site.fight_night.past_lineup import ClassFights, FoughtBout, card_of, replays_of
from arena_site.hourly.status import status_of
from combat.models import Hour


@dataclass(frozen=True, slots=True)
class ClassProgress:
    fights: ClassFights
    watched: list[FoughtBout]
    """The bouts whose results the reader may be shown."""
    next_bout: FoughtBout | None
    """The first that they have still to watch. A later one would tell who won this."""


@dataclass(frozen=True, slots=True)
class RunningOrder:
    night: Hour
    lineup: list[ClassFights]
    replays: list[FoughtBout]
    own: list[ClassFights]
    """The classes in which the reader fights. To leave out a class's title fight would tell who lost its dispute."""
    unwatched: set[int]
    """The ids of the battles whose results are kept from the reader."""

    @classmethod
    def load(cls, night: Hour, request: HttpRequest) -> "RunningOrder":
        lineup, last = card_of(night), status_of(request).hidden.night
        own = [fights for fights in lineup if fights.has_a_gladiator_of(request.user.pk)]
        unwatched = last.left_to_watch(player_of(request)) if last and last.number == night.number else set()
        return cls(night, lineup, replays_of(night, lineup), own, unwatched)

    @property
    def fights(self) -> list[FoughtBout]:
        return [*_bouts_in(self.lineup), *self.replays]

    @property
    def classes(self) -> list[ClassProgress]:
        return [
            ClassProgress(
                fights,
                [bout for bout in fights.bouts if bout.battle.pk not in self.unwatched],
                next((bout for bout in fights.bouts if bout.battle.pk in self.unwatched), None),
            )
            for fights in self.lineup
        ]

    @property
    def is_partly_watched(self) -> bool:
        return 0 < len(self.unwatched) < len(_bouts_in(self.lineup))

    @property
    def start_url(self) -> str:
        """Leads to the first fight that the reader has still to watch."""
        return self._url(next((each.place for each in self.fights if each.battle.pk in self.unwatched), 1), {})

    @property
    def results_url(self) -> str:
        return reverse("night", args=[self.night.number], query={"results": "1"})

    def url_after(self, place: int, own_only: bool) -> str | None:
        """Leads to the next fight, passing over those of a hidden night that the reader has already watched."""
        fights = _bouts_in(self.own) if own_only else self.fights
        left = (
            each for each in fights if not self.unwatched or each.battle.pk in self.unwatched or each in self.replays
        )
        query = {"mine": "1"} if own_only else {}
        return next((self._url(each.place, query) for each in left if each.place > place), None)

    def _url(self, place: int, query: dict[str, str]) -> str:
        return reverse("night_bout", args=[self.night.number, place], query=query)


def _bouts_in(classes: list[ClassFights]) -> list[FoughtBout]:
    return [bout for fights in classes for bout in fights.bouts]
