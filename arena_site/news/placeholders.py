"""The names, dates and numbers that fill the sentences of the news."""

from collections.abc import Callable
from datetime import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from arena_site.common.tags import percent
from arena_site.contests.tags import finish
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.laurels.rules.definitions import DEFINITIONS
from arena_site.news.models import Item, Topic
from combat.rules.career import first_day_of
from gladiators.models import Gladiator
from gladiators.tags import player_name
from titles.rules.classes import CLASSES, WeightClass

Quote = Callable[[str], str]
"""Makes a player's text safe for where it will be shown."""

FormatTime = Callable[[datetime], str]


def values_for(item: Item, quote: Quote, format_time: FormatTime) -> dict[str, object]:
    names = {placeholder: quote(text) for placeholder, text in _players_text(item).items()}
    return {**names, **_own_values(item, format_time)}


def values_for_a_bout(weight_class: str, fighters: list[Gladiator], quote: Quote) -> dict[str, str]:
    values = {"title": WeightClass(weight_class).label}
    for placeholder, fighter in zip(("first", "second", "third"), fighters, strict=False):
        owner = quote(player_name(fighter.owner)) if fighter.owner else _("Computer")
        values[placeholder] = f"{quote(fighter.name)} ({owner})"
    return values


def _players_text(item: Item) -> dict[str, str]:
    """Returns everything that a player may have written."""
    contest = item.contest
    players = {"actor": item.actor, "host": contest and contest.host, "opponent": contest and contest.opponent}
    named = {"gladiator": item.gladiator, "hunter": item.hunter, "club": item.about_club, "contest": contest}
    texts = {placeholder: player_name(player) for placeholder, player in players.items() if player}
    texts |= {placeholder: str(subject) for placeholder, subject in named.items() if subject}
    if contest and contest.taunt:
        texts["taunt"] = _("“{taunt}”").format(taunt=contest.taunt)
    return texts


def _own_values(item: Item, format_time: FormatTime) -> dict[str, object]:
    params = item.params
    values: dict[str, object] = {}
    if item.weight_class:
        values["title"] = WeightClass(item.weight_class).label
    match item.topic:
        case MilestoneKind.MOVED_UP if "wins" in params:
            class_left = CLASSES[CLASSES.index(WeightClass(item.weight_class)) - 1]
            values |= {"wins": params["wins"], "losses": params["losses"], "class_left": class_left.label}
        case Topic.HUNTED if "chance" in params:
            values["chance"] = percent(params["chance"])
        case Topic.BILLED | Topic.ON_THE_BILL | Topic.OFFERED | Topic.NIGHTS_BILL:
            values["when"] = format_time(item.starts_at)
        case Topic.OPENED | Topic.LAST_CALL if item.contest:
            values["when"] = format_time(item.contest.closes_at)
        case Topic.LAUREL:
            values["laurel"] = DEFINITIONS[params["laurel"]].name
        case Topic.PICKS:
            values["points"] = params["points"]
        case Topic.GHOSTS:
            values |= params
        case Topic.SEASON | Topic.MONTH | Topic.PODIUM:
            values["month"] = date_format(first_day_of(params["month"]), "YEAR_MONTH_FORMAT")
        case Topic.PLACED if item.contest:
            values["finish"] = finish(params["rank"], item.contest.kind)
    return values
