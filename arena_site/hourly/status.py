"""What every page knows about the arena: the last hour, the next, and its rules."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db import Error
from django.db.models import Subquery
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import get_language

from arena_site.accounts.models import Player
from arena_site.common import clock
from arena_site.hourly.coming_withdrawals import ComingWithdrawals
from arena_site.hourly.last_night import HiddenNight, LastNight
from arena_site.hourly.models import Arena
from arena_site.hourly.order_services import coming_hour
from combat.hour_terms import Terms, terms_after
from combat.models import Hour
from combat.rules.versions import Rules
from titles.schedule import Schedule

_LEAST_GRACE = timedelta(seconds=15)
_HOURS_OF_NEWS = 7 * 24
_PROCESS_STARTED = timezone.now()


Edition = tuple[int, bool]
"""The count of changes that visitors can see, and whether the arena is paused."""


def current_edition() -> Edition | None:
    """Returns None before the first hour, and when the database cannot be reached, which some pages can do without."""
    try:
        return Arena.objects.values_list("edition", "paused").first()
    except Error:
        return None


class ArenaStatus:
    """The `arena` of every template. It costs one query, and only if a page uses it."""

    def __init__(self, request: HttpRequest | None = None) -> None:
        self._request = request

    @cached_property
    def last_hour(self) -> Any:
        """The last finished Hour, with the arena's `paused`, `resumed_at`, `edition` and `last_night` added."""
        names = "paused", "resumed_at", "edition", "last_night"
        switches = {name: Subquery(Arena.objects.values(name)[:1]) for name in names}
        return Hour.objects.filter(finished=True).annotate(**switches).order_by("-number").first()

    @property
    def notices(self) -> tuple[datetime, bool]:
        """The parts of a page that the clock alone can change: the next hour, and whether the arena is late."""
        return self.next_hour, self.late

    @cached_property
    def stamp(self) -> str:
        """The key for a `{% cache %}` block. Pass what the block reads with `lazily`, so that a hit loads nothing."""
        # A block that hides results links to its own page with them shown, and so depends on the query string.
        hiding = f"hidden {self._query.urlencode()}" if self.hidden else ""
        return f"{self.last_hour and self.last_hour.edition} {self.paused} {self.notices} {get_language()} {hiding}"

    @cached_property
    def last_night(self) -> LastNight | None:
        brief = self.last_hour and self.last_hour.last_night
        return LastNight.from_data(brief) if brief else None

    @property
    def last_night_number(self) -> int:
        return self.last_night.number if self.last_night else 0

    @cached_property
    def unwatched(self) -> HiddenNight:
        """The last night, if the reader is a player from whom it is kept until they have watched it."""
        if self._player and self.last_night:
            return HiddenNight.for_player(self._player, self.last_night, self.schedule)
        return HiddenNight()

    @property
    def hidden(self) -> HiddenNight:
        """What this page leaves out."""
        return HiddenNight() if self.shows_anyway else self.unwatched

    @property
    def shows_anyway(self) -> bool:
        """Whether the reader has asked for this one page with all that it gives away.

        The site's own links also name the last `night`, so that a page that is reloaded tomorrow gives no new one away.
        """
        is_asked_for, night = self._query.get("anyway") in ("1", "true"), self._query.get("night")
        return is_asked_for and night in (None, str(self.last_night_number))

    @property
    def anyway_query(self) -> str:
        return urlencode({"anyway": 1, "night": self.last_night_number})

    @property
    def night_to_offer(self) -> LastNight | None:
        """The last night, while it is fresh or hidden, unless the reader has watched or skipped all of its bouts."""
        night = self.last_night
        if night is None or not night.is_over:
            return None
        if night.bouts and self._player and night.has_been_watched_by(self._player):
            return None
        return night if self.unwatched or night.is_on_show(self.schedule) else None

    @property
    def is_night_under_way(self) -> bool:
        return self.last_night is not None and not self.last_night.is_over

    @property
    def _player(self) -> Player | None:
        user = getattr(self._request, "user", None)
        return user if isinstance(user, Player) else None

    @property
    def _query(self) -> QueryDict:
        return self._request.GET if self._request else QueryDict()

    @property
    def hour_number(self) -> int:
        """The number of the last finished hour, or 0 before the first."""
        return int(self.last_hour.number) if self.last_hour else 0

    @property
    def paused(self) -> bool:
        return bool(self.last_hour.paused) if self.last_hour else Arena.is_paused()

    @property
    def next_hour(self) -> datetime:
        return coming_hour(timezone.now(), self.last_hour)

    @property
    def late(self) -> bool:
        """Whether an hour is overdue.

        It has a sixth of its length to finish in, and after a pause is not due until the first tick.
        """
        due = self.last_hour.starts_at + clock.hour_length() if self.last_hour else _PROCESS_STARTED
        if (resumed_at := self._resumed_at) and resumed_at <= timezone.now():
            due = max(due, resumed_at + min(clock.LONGEST_TICK_GAP, clock.hour_length()))
        return timezone.now() > due + max(clock.hour_length() / 6, _LEAST_GRACE) and not self.paused

    @property
    def is_ahead_of_the_clock(self) -> bool:
        """Whether the last hour is further ahead than machines' clocks may fairly differ.

        No hour runs until the clock catches up.
        """
        return bool(self.last_hour and self.last_hour.starts_at > timezone.now() + timedelta(minutes=5))

    @cached_property
    def _resumed_at(self) -> datetime | None:
        switches = self.last_hour or Arena.objects.first()
        return switches.resumed_at if switches else None

    @cached_property
    def terms(self) -> Terms:
        return terms_after(self.last_hour)

    @property
    def rules(self) -> Rules:
        """The rules of the hours to come."""
        return self.terms.rules

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule.after(self.last_hour)

    @property
    def rules_about_to_change(self) -> bool:
        return bool(self.last_hour) and settings.ARENA_RULES not in (None, self.last_hour.rules_version)

    @property
    def rules_changed_at(self) -> datetime | None:
        """When the rules last changed, if that was in the last week."""
        changed: datetime | None = self.last_hour and self.last_hour.rules_changed_at
        is_news = changed and self.next_hour - changed <= _HOURS_OF_NEWS * clock.hour_length()
        return changed if is_news and not self.rules_about_to_change else None

    @cached_property
    def leavers(self) -> ComingWithdrawals:
        """The gladiators that withdraw at the next hour. It costs one more query."""
        return ComingWithdrawals()

    @property
    def poll_seconds(self) -> int:
        return 10 if self.last_hour and settings.ARENA_HOUR_SECONDS > 600 else 2


def status_of(request: HttpRequest) -> ArenaStatus:
    if "arena_status" not in request.__dict__:
        request.__dict__["arena_status"] = ArenaStatus(request)
    found: ArenaStatus = request.__dict__["arena_status"]
    return found


def arena_status(request: HttpRequest) -> dict[str, object]:
    """The context processor that gives templates their `arena`."""
    # Templates call it, so one that never mentions the arena does not read the database.
    return {"arena": lambda: status_of(request)}
