"""A player's inbox: what they have not read, and how it is summed up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Case, Count, F, Max, OuterRef, Q, QuerySet, When
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.common.database import InSmallSubquery, count_of, ignore_storage_errors
from arena_site.contests.models import Entry
from arena_site.hourly.last_night import HiddenNight
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.news.headlines import Headline
from arena_site.news.models import Item, Topic
from arena_site.news.unwatched import given_away_by, held_back_since
from combat.models import Appearance
from combat.rules.events import Result
from gladiators.models import Gladiator

VISIT = timedelta(minutes=30)
"""A player who comes back within this time is on the same visit, so their story only grows."""

# Among the big moments these lead, so that a short story never leaves out a belt for the sake of a later duel.
_LEADING = (Topic.ON_THE_BILL, MilestoneKind.BELT, Topic.SEASON, Topic.CHALLENGED, MilestoneKind.TITLE_WON, Topic.WON)
_PLACES: dict[str, int] = {topic: place for place, topic in enumerate(_LEADING)}


@dataclass(slots=True)
class Tally:
    """The results of one gladiator's battles or, with no id, of all of a player's gladiators."""

    gladiator_id: int = 0
    name: str = ""
    results: dict[str, int] = field(default_factory=lambda: dict.fromkeys(Result, 0))
    last_battle: int = 0

    @property
    def battles(self) -> int:
        return sum(self.results.values())

    @property
    def words(self) -> str:
        counts = {str(result): intcomma(count) for result, count in self.results.items()}
        return _("Won %(win)s, lost %(loss)s, drew %(draw)s.") % counts

    def add(self, result: str, count: int, last_battle: int) -> None:
        self.results[result] += count
        self.last_battle = max(self.last_battle, last_battle)


@dataclass(frozen=True, slots=True)
class Story:
    """All that happened after a player's last read item and battle."""

    after_item: int
    after_battle: int
    last_item: int
    headlines: list[Headline]
    """The big moments come first, with repeats folded."""
    total: Tally
    tallies: list[Tally]

    def __bool__(self) -> bool:
        return bool(self.headlines or self.tallies)


def items_after(player_id: int, item: int) -> QuerySet[Item]:
    return Item.objects.filter(player=player_id, pk__gt=item, was_read=False)


def big_items_after(player_id: int, item: int) -> QuerySet[Item]:
    return items_after(player_id, item).filter(is_big=True)


def unread_moments(player: Player, hidden: HiddenNight) -> QuerySet[Item]:
    after, is_unread = player.seen_item, Q()
    if player.story_held_since and player.story_held_since != _start_of(hidden):
        after = player.held_after_item
        is_unread = Q(pk__gt=player.seen_item) | held_back_since(player.story_held_since)
    moments = big_items_after(player.pk, after).filter(is_unread).exclude(given_away_by(hidden))
    return moments.exclude(pk__in=_held_back(player.pk, after))


def _start_of(hidden: HiddenNight) -> datetime | None:
    return hidden.night.starts_at if hidden.night else None


def _held_back(player_id: int, after_item: int) -> QuerySet[Any]:
    """Selects results of contests that the player has still to watch. Even their place in a story would tell."""
    is_a_result = Q(fold__startswith=f"{Topic.WON} ") | Q(fold__startswith=f"{Topic.PLACED} ")
    unwatched = Entry.objects.unwatched_by(player_id).values("contest")
    return items_after(player_id, after_item).filter(is_a_result, InSmallSubquery(F("contest"), unwatched)).values("pk")


def story_for(player: Player, most_headlines: int, hidden: HiddenNight, is_looking: bool = True) -> Story:
    """A new visit's story begins where the player had read to. Until something new happens, the last story stays.

    While a fight night's results are being left out, it begins before them, so that they are told once they may be.
    """
    is_new_visit = player.looked_at is None or (is_looking and abs(timezone.now() - player.looked_at) > VISIT)
    read_to = (
        (player.held_after_item, player.held_after_battle)
        if player.story_held_since
        else (player.seen_item, player.seen_battle)
    )
    story = _story(player, *read_to, most_headlines, hidden) if is_new_visit else None
    if not story:
        is_first = player.looked_at is None  # Then only the first release's read mark exists.
        marks = (0, player.seen_battle) if is_first else (player.story_after_item, player.story_after_battle)
        story = _story(player, *marks, most_headlines, hidden)
    if is_looking:
        _mark_read(player, story, _start_of(hidden))
    return story


def tallies_after(player_id: int, battle: int, hidden: HiddenNight) -> tuple[Tally, list[Tally]]:
    """Returns a player's total, and each gladiator's tally with the busiest first. An index counts them."""
    total, tallies = Tally(), dict[int, Tally]()
    for pk, name, result, count, last_battle in _results_after(player_id, battle, hidden):
        total.add(result, count, last_battle)
        tallies.setdefault(pk, Tally(pk, name)).add(result, count, last_battle)
    return total, sorted(tallies.values(), key=lambda tally: (-tally.battles, tally.gladiator_id))


def _results_after(player_id: int, battle: int, hidden: HiddenNight) -> QuerySet[Any]:
    rows = Appearance.objects.filter(gladiator__owner=player_id, result__in=list(Result), battle__gt=battle)
    rows = rows.exclude(hidden.appearances) if hidden else rows
    return rows.values_list("gladiator", "gladiator__name", "result").annotate(Count("battle"), Max("battle"))


def timeline(items: Sequence[Item]) -> list[Headline]:
    """Takes items that are newest first, and folds each run of repeats."""
    ids = [pk for item in items for _class, _kind, fighters in item.bouts or () for pk in fighters]
    fighters = Gladiator.objects.select_related("owner").defer("build_data").in_bulk(ids)
    players = Player.objects.in_bulk([pk for item in items for pk, _points in item.params.get("players", ())])
    for item in items:
        item.fighters, item.players = fighters, players
    runs = [list(run) for _fold, run in groupby(items, lambda item: item.fold)]
    return [Headline(run[0], len(run)) for run in runs]


def summary(items: Sequence[Item]) -> list[Headline]:
    """Folds a few items that are already loaded, and puts them in the order of a story."""
    repeats = sorted(items, key=lambda item: (item.fold, -item.pk))
    return sorted(timeline(repeats), key=_place_in_a_story)


def _place_in_a_story(headline: Headline) -> tuple[bool, int, int]:
    item = headline.item
    return not headline.stands_out, _PLACES.get(item.topic, len(_PLACES)) if headline.stands_out else 0, -item.pk


def _story(player: Player, after_item: int, after_battle: int, most_headlines: int, hidden: HiddenNight) -> Story:
    rows = list(_leading_items(player.pk, after_item, most_headlines, hidden))
    headlines = sorted((Headline(row, row.times) for row in rows), key=_place_in_a_story)
    last = rows[0].last if rows else after_item
    return Story(after_item, after_battle, last, headlines, *tallies_after(player.pk, after_battle, hidden))


def _leading_items(player_id: int, after_item: int, most: int, hidden: HiddenNight) -> QuerySet[Any]:
    """Selects the latest item of each group of repeats, which are the items that share a `fold` key."""
    unread = items_after(player_id, after_item).exclude(given_away_by(hidden))
    places = (When(is_big=True, fold__startswith=f"{topic} ", then=place) for topic, place in _PLACES.items())
    known = unread.exclude(pk__in=_held_back(player_id, after_item))
    folds = known.values("fold", "is_big").annotate(last=Max("pk"))  # A fold begins with its topic, and is indexed.
    latest = folds.order_by("-is_big", Case(*places, default=len(_PLACES)), "-last").values("last")
    counts: dict[str, Any] = {
        "times": count_of(unread.filter(fold=OuterRef("fold"))),
        "last": unread.order_by("-pk").values("pk")[:1],
    }
    return Item.objects.filter(InSmallSubquery(F("pk"), latest[:most])).to_tell().annotate(**counts)


def _mark_read(player: Player, story: Story, hidden_since: datetime | None) -> None:
    has_more = story.last_item > player.seen_item or story.total.last_battle > player.seen_battle
    if not has_more and player.story_held_since in (None, hidden_since) and player.looked_at:
        return
    held = {
        "story_held_since": hidden_since,
        "held_after_item": player.seen_item,
        "held_after_battle": player.seen_battle,
    }
    with ignore_storage_errors():
        Player.objects.filter(pk=player.pk).update(
            seen_item=Greatest("seen_item", story.last_item),
            seen_battle=Greatest("seen_battle", story.total.last_battle),
            story_after_item=story.after_item,
            story_after_battle=story.after_battle,
            looked_at=timezone.now(),
            **(held if hidden_since != player.story_held_since else {}),
        )
        player.seen_item, player.story_held_since = max(player.seen_item, story.last_item), hidden_since
