"""The page that each item of news leads to."""

from django.urls import reverse

from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.hourly.status import ArenaStatus
from arena_site.news.models import Item, Topic


def url_for(item: Item, times: int) -> str:
    """Returns the path for an item that stands for so many of its kind."""
    return _by_topic(item, times) or _by_subject(item)


def _by_topic(item: Item, times: int) -> str | None:
    match item.topic:
        case Topic.ON_THE_BILL | Topic.NIGHTS_BILL:
            return reverse("fight_night")
        case Topic.FIGHT_SOON if ArenaStatus().rules.fight_nights:
            return reverse("fight_night")
        case Topic.NIGHT_OVER | Topic.CARD_READY:
            return reverse("night", args=[item.params["hour"]])
        case Topic.OFFERED:
            return reverse("gladiator", args=[item.gladiator_id], fragment="shot")
        case Topic.LAUREL | Topic.LAURELS if item.actor and not item.actor.has_left:
            return f"{item.actor.get_absolute_url()}#laurels"
        case Topic.WITHDREW:
            return reverse("career", args=[item.gladiator_id])
        case Topic.PICKS:
            return reverse("night", args=[item.params["hour"]], query={"results": "1"}, fragment="picks")
        case Topic.GHOSTS:
            return reverse("gauntlet_day", args=[item.params["gauntlet"]])
        case Topic.MONTH:
            return reverse("month", args=[item.params["month"], item.player_id])
        case Topic.PODIUM:
            return reverse("club", args=[item.club_id], query={"month": item.params["month"]})
        case Topic.DUEL_FOUGHT | Topic.CHALLENGED if times > 1:
            return reverse("duels")
        case Topic.SEASON:
            return reverse("season", query={"month": item.params["month"]})
    return _to_settings(item)


def _to_settings(item: Item) -> str | None:
    match item.topic:
        case Topic.HOOK_OFF if item.about_club_id:
            return reverse("manage_club", args=[item.about_club_id], fragment="hook")
        case Topic.HOOK_OFF:
            return reverse("outlets", fragment="hook")
        case Topic.DIGEST_OFF:
            return reverse("outlets", fragment="digest")
        case Topic.UNBANNED:
            return reverse("stable")
    return None


def _by_subject(item: Item) -> str:
    if item.battle:
        return reverse("battle", args=[item.battle])
    if item.weight_class and item.topic != MilestoneKind.MOVED_UP:
        return reverse("championship", args=[item.weight_class])
    if subject := item.hunter or item.gladiator or item.contest:
        return subject.get_absolute_url()
    if item.club_id or item.topic == Topic.TOOK_OVER:
        return reverse("club", args=[item.club_id or item.about_club_id])
    if item.about_club:
        return reverse("clubs")
    return reverse("account") if item.actor else reverse("puzzle")  # What is left is a renamed player or answer.
