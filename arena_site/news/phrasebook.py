"""Every sentence of the news, and where it leads. Pages, the feed, hooks, mail and push speak from here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_noop

from arena_site.common.clock import format_utc
from arena_site.common.tags import counted, percent
from arena_site.common.time_tags import moment
from arena_site.contests.announcing import Reason
from arena_site.contests.models import Contest, State
from arena_site.contests.tags import finish
from arena_site.hourly.rules.milestones import Turn
from arena_site.hourly.rules.orders import Refusal
from arena_site.hourly.status import ArenaStatus
from arena_site.laurels.rules.definitions import DEFINITIONS, Definition
from arena_site.news.models import Item, Topic
from combat.rules.career import first_day_of
from gladiators.tags import player_name
from titles.rules.classes import CLASSES, WeightClass

# A topic with a `detail` that is a word may have a sentence for it, as "topic detail".
_CALL_OFFS: dict[str, str] = {
    Topic.CALLED_OFF: "{contest} was called off.",
    f"{Topic.CALLED_OFF} {Reason.TOO_FEW}": "{contest} was called off, since too few entered.",
    f"{Topic.CALLED_OFF} {Reason.BY_HOST}": "{contest} was called off by its host, {host}.",
    f"{Topic.CALLED_OFF} {Reason.BY_FOUNDER}": "{contest} was called off by the club's founder.",
    f"{Topic.CALLED_OFF} {Reason.CLUB_CLOSED}": "{contest} was called off, since its club has closed.",
}
_TO_A_PLAYER: dict[str, str] = {
    Turn.TITLE_WON: "{gladiator} won the {title} title!",
    Turn.DEFENDED: "{gladiator} defended the {title} title.",
    Turn.BELT: "{gladiator} earned the {title} belt for life!",
    Turn.TITLE_LOST: "{gladiator} lost the {title} title.",
    Turn.RETIRED: "{gladiator} retired with the {title} title.",
    Turn.STALLED: "{gladiator} lost the {title} title by stalling.",
    Turn.GAVE_UP: "{gladiator} gave up the {title} title.",
    Turn.MOVED_UP: "{gladiator} moved up to the {title} class.",
    Turn.TITLE_SHOT: "{gladiator} earned a shot at the {title} title.",
    Turn.HELD: "{gladiator} came close to the {title} title, and was held out of ordinary battles to wait for it.",
    Topic.SHOT_LOST: "{gladiator} lost a fight for the {title} title.",
    Topic.SHOT_DRAWN: "{gladiator} drew a fight for the {title} title.",
    Topic.BILLED: "As things stand, {gladiator} fights for the {title} title on {when}.",
    Topic.ON_THE_BILL: "As things stand, {gladiator} is on the bill for the {title} title on fight night, {when}.",
    Topic.OFFERED: "{gladiator} has a shot at the {title} title, to take or decline. See the odds, and decide.",
    Topic.STAYS: "{gladiator} stays in the arena, since its heir was turned down.",
    Topic.WITHDREW: "{gladiator} withdrew from the arena.",
    Topic.REMOVED: "An operator withdrew {gladiator} from the arena.",
    Topic.TURNED_DOWN: "{gladiator} was turned down, and did not enter. {reason}",
    Topic.HUNTED: "The house built {hunter} to hunt {gladiator}.",
    f"{Topic.RENAMED} gladiator": "An operator changed the names or motto of your gladiator, now {gladiator}.",
    f"{Topic.RENAMED} player": "An operator renamed you. You now sign in as {actor}.",
    f"{Topic.RENAMED} entry": "An operator changed the names in your entry in {contest}.",
    f"{Topic.RENAMED} answer": "An operator changed the names in one of your puzzle answers.",
    f"{Topic.RENAMED} contest": "An operator changed the name or taunt of your contest, {contest}.",
    f"{Topic.RENAMED} club": "An operator renamed your club. It is now {club}.",
    Topic.CHALLENGED: "{host} called you out. {taunt} {fate}",
    Topic.DUEL_FOUGHT: "{opponent} answered your challenge. Watch the duel!",
    Topic.DECLINED: "{opponent} declined your challenge.",
    Topic.LAPSED: gettext_noop("Your challenge to {opponent} lapsed without an answer."),
    f"{Topic.LAPSED} link": gettext_noop("Your open challenge lapsed without an answer."),
    f"{Topic.LAPSED} {Reason.OPPONENT_GONE}": gettext_noop(
        "Your challenge has ended, since {opponent} can no longer answer it."
    ),
    f"{Topic.LAPSED} {Reason.PAUSED}": gettext_noop(
        "Your challenge lapsed while the arena was stopped, when nobody could answer it."
    ),
    Topic.OPENED: "{contest} opened for {club}, with entries until {when}.",
    **_CALL_OFFS,
    Topic.HANDED_BACK: "Your entry was taken out of {contest}. You have it back as a draft, {gladiator}.",
    Topic.HOSTED: "{actor} won {contest}, which you hosted.",
    f"{Topic.HOSTED} level": "{contest}, which you hosted, has ended with no outright winner.",
    Topic.WON: "You won {contest}!",
    Topic.PLACED: "{contest} has ended. Your entry: {finish}.",
    Topic.SEASON: "You won the {month} season!",
    Topic.LAUREL: "You earned a laurel: {laurel}!",
    Topic.LAURELS: "The arena now gives laurels, and your past has earned you some. See them on your page.",
    Topic.FIGHT_SOON: "As things stand, {gladiator} is on the bill for the {title} title within the hour.",
    Topic.CARD_READY: "Fight night has been fought, and its card is ready to watch.",
    Topic.LAST_CALL: "{contest} takes entries until {when}, and has none from you.",
    Topic.LEFT: "You are no longer in {club}.",
    f"{Topic.LEFT} removed": "The founder of {club} has removed you from it.",
    f"{Topic.LEFT} closed": "{club} has closed.",
    Topic.TOOK_OVER: "The founder of {club} has gone, and you now lead it.",
    f"{Topic.TOOK_OVER} hook": "The founder of {club} has gone, and you now lead it. Its webhook went with them.",
    Topic.HOOK_OFF: "Your webhook no longer works, and has been switched off.",
    f"{Topic.HOOK_OFF} club": "The webhook of {club} no longer works, and has been switched off.",
    Topic.DIGEST_OFF: "Your daily digest could not be delivered, and has been switched off.",
    Topic.UNBANNED: "An operator has lifted your ban. It withdrew your gladiators, and cost you your clubs, "
    "sealed entries, feed, webhook and digest: those do not come back by themselves.",
}
# For an item whose `detail` is figures. Those that a release wrote have none.
_WITH_FIGURES: dict[str, str] = {
    Turn.MOVED_UP: "{gladiator} moved up to the {title} class, after {wins} and {losses} in {class_left}.",
    Topic.HUNTED: "The house built {hunter} to hunt {gladiator}, whose chance against it is {chance} without Luck. "
    "Find an answer in the workshop.",
}
_REPEATED: dict[str, str] = {
    Turn.TITLE_WON: "{gladiator} won the {title} title {times} times!",
    Turn.DEFENDED: "{gladiator} defended the {title} title {times} times.",
    Turn.TITLE_LOST: "{gladiator} lost the {title} title {times} times.",
    Turn.TITLE_SHOT: "{gladiator} earned {times} shots at the {title} title.",
    Topic.SHOT_LOST: "{gladiator} lost {times} fights for the {title} title.",
    Topic.SHOT_DRAWN: "{gladiator} drew {times} fights for the {title} title.",
    Topic.CHALLENGED: "{times} challenges are waiting for you.",
    Topic.FIGHT_SOON: "As things stand, {times} of your gladiators are on the bill within the hour.",
    Topic.DUEL_FOUGHT: "{times} of your challenges were answered. Watch the duels!",
    Topic.HUNTED: "The house built {times} hunters for {gladiator}, the last of them {hunter}.",
}
_TO_A_CLUB: dict[str, str] = {
    Turn.TITLE_WON: "{gladiator}, by {actor}, won the {title} title!",
    Turn.BELT: "{gladiator}, by {actor}, earned the {title} belt!",
    Topic.NIGHTS_BILL: "Fight night is on {when}. The bill, as things stand:",
    Topic.NIGHT_OVER: "Fight night is over.",
    Topic.CHALLENGED: "{host} called {opponent} out. {taunt} {fate}",
    Topic.DUEL_FOUGHT: "{host} and {opponent} fought a duel. Watch it!",
    Topic.OPENED: "{contest} opened, with entries until {when}.",
    **_CALL_OFFS,
    Topic.WON: "{actor} won {contest}!",
    Topic.SEASON: "{actor} won the {month} season!",
    Topic.LAUREL: "{actor} earned a laurel: {laurel}!",
    Topic.JOINED: "{actor} joined the club.",
    Topic.LEFT: "{actor} is no longer in the club.",
}
_TO_WATCH = "{contest} has ended. Watch your ties!"
_CONTESTS_RESULTS = {Topic.WON, Topic.PLACED}
# From these one can tell how some battle went.
_TELLING = {
    *(set(Turn) - {Turn.GAVE_UP}),
    *(Topic.SHOT_LOST, Topic.SHOT_DRAWN, Topic.BILLED, Topic.ON_THE_BILL, Topic.OFFERED, Topic.HUNTED),
    *(Topic.NIGHTS_BILL, Topic.NIGHT_OVER, Topic.HOSTED, *_CONTESTS_RESULTS),
}
_BOUTS = {
    "title": "{0} meets {1} for the {title} title.",
    "dispute": "{0} or {1} meets {2} for the {title} title.",
    "won title": "{0} beat {1} to take the {title} title.",
    "won defense": "{0} defended the {title} title against {1}.",
    "won belt": "{0} beat {1} to earn the {title} belt!",
    "drawn": "{0} and {1} drew for the {title} title.",
}


@dataclass(frozen=True, slots=True)
class Line:
    item: Item
    """The latest of those that it stands for."""
    times: int = 1

    def say(
        self, quote: Callable[[str], str] = str, when: Callable[[datetime], str] = format_utc, new_line: str = "\n"
    ) -> str:
        """Whatever a player wrote goes through `quote`, and nothing else of theirs is in it."""
        sentence = self._sentence
        names = {slot: quote(text) if text else "" for slot, text in _players_words(self.item, sentence).items()}
        said = sentence.format(**names, **_own_words(self.item, when), times=self.times)
        return new_line.join(" ".join(each.split()) for each in (said, *_bouts(self.item, quote)))

    @property
    def html(self) -> SafeString:
        return mark_safe(self.say(lambda text: format_html("<bdi>{}</bdi>", text), moment, "<br>"))

    @property
    def is_held_back(self) -> bool:
        """A contest's result is, until its reader has watched their own ties."""
        return self.item.is_unwatched and self.item.topic in _CONTESTS_RESULTS

    @property
    def gives_a_result_away(self) -> bool:
        if self.item.topic == Topic.LAUREL:
            return self.laurel.comes_of_a_battle or bool(self.item.club_id and self.item.contest_id)
        is_own_and_watched = self.item.topic in _CONTESTS_RESULTS and not self.item.club_id
        return self.item.topic in _TELLING and not self.is_held_back and not is_own_and_watched

    @property
    def stands_out(self) -> bool:
        return self.item.is_big and not self.is_held_back

    @property
    def laurel(self) -> Definition:
        return DEFINITIONS[self.item.detail]

    @property
    def weight_class(self) -> WeightClass:
        return WeightClass(self.item.weight_class)

    @property
    def address(self) -> str:
        item = self.item
        if address := _address_for_its_topic(item):
            return address
        if item.battle:
            return reverse("battle", args=[item.battle])
        if item.weight_class and item.topic != Turn.MOVED_UP:
            return reverse("championship", args=[item.weight_class])
        if item.topic in (Topic.DUEL_FOUGHT, Topic.CHALLENGED) and self.times > 1:
            return reverse("duels")
        if subject := item.hunter or item.gladiator or item.contest:
            return subject.get_absolute_url()
        if item.topic == Topic.SEASON:
            return reverse("season", query={"month": item.detail})
        if item.topic == Topic.HOOK_OFF:
            return (reverse("manage_club", args=[item.about_club_id]) if item.detail else reverse("outlets")) + "#hook"
        if item.topic == Topic.DIGEST_OFF:
            return reverse("outlets") + "#digest"
        if item.topic == Topic.UNBANNED:
            return reverse("stable")
        if item.club_id or item.topic == Topic.TOOK_OVER:
            return reverse("club", args=[item.club_id or item.about_club_id])
        return reverse("clubs" if item.about_club else "account" if item.actor else "puzzle")

    @property
    def _sentence(self) -> str:
        item = self.item
        if self.is_held_back:
            return _TO_WATCH
        if self.times > 1 and item.topic in _REPEATED and not item.club_id:
            return _REPEATED[item.topic]
        if item.detail and item.topic in _WITH_FIGURES:
            return _WITH_FIGURES[item.topic]
        sentences = _TO_A_CLUB if item.club_id else _TO_A_PLAYER
        return sentences.get(f"{item.topic} {item.detail}") or sentences[item.topic]


def _address_for_its_topic(item: Item) -> str | None:
    match item.topic:
        case Topic.ON_THE_BILL | Topic.NIGHTS_BILL:
            return reverse("fight_night")
        case Topic.FIGHT_SOON if ArenaStatus().rules.fight_nights:
            return reverse("fight_night")
        case Topic.NIGHT_OVER | Topic.CARD_READY:
            return reverse("night", args=[item.detail])
        case Topic.OFFERED:
            return reverse("gladiator", args=[item.gladiator_id], fragment="shot")
        case Topic.LAUREL | Topic.LAURELS if item.actor and not item.actor.has_left:
            return f"{item.actor.get_absolute_url()}#laurels"
        case Topic.WITHDREW:
            return reverse("career", args=[item.gladiator_id])
        case Topic.HUNTED if item.detail:
            return reverse("builder", query={"copy": item.gladiator_id, "pin": item.hunter_id})
    return None


def _bouts(item: Item, quote: Callable[[str], str]) -> Iterator[str]:
    def named(pk: int) -> str:
        gladiator = item.fighters[pk]
        return f"{quote(gladiator.name)} ({quote(player_name(gladiator.owner)) if gladiator.owner else 'house'})"

    for weight_class, kind, fighters in item.bouts or ():
        yield _BOUTS[kind].format(*map(named, fighters), title=WeightClass(weight_class).label)


def _players_words(item: Item, sentence: str) -> dict[str, str]:
    """Where our own words stand in for a name, they take a capital at the start of the sentence."""
    contest, leading = item.contest, sentence.partition("}")[0].removeprefix("{")
    players = {"actor": item.actor, "host": contest and contest.host, "opponent": contest and contest.opponent}
    named = {"gladiator": item.gladiator, "hunter": item.hunter, "club": item.about_club}
    return (
        {slot: (player_name if slot == leading else player_name)(each) for slot, each in players.items() if each}
        | {slot: str(subject) for slot, subject in named.items() if subject}
        | ({"contest": contest.name or f"{'The' if leading == 'contest' else 'the'} {contest}"} if contest else {})
        | {"taunt": f"“{contest.taunt}”" if contest and contest.taunt else ""}
    )


def _own_words(item: Item, when: Callable[[datetime], str]) -> dict[str, str]:
    words = {"title": WeightClass(item.weight_class).label} if item.weight_class else {}
    if item.contest:
        words |= {"when": when(item.contest.closes_at), "fate": _fate(item.contest, is_to_a_club=bool(item.club_id))}
    match item.topic:
        case Turn.MOVED_UP if item.detail:
            wins, losses = map(int, item.detail.split())
            class_left = CLASSES[CLASSES.index(WeightClass(item.weight_class)) - 1]
            words |= {"wins": counted(wins, "win"), "losses": counted(losses, "defeat"), "class_left": class_left.label}
        case Topic.HUNTED if item.detail:
            words["chance"] = percent(float(item.detail))
        case Topic.BILLED | Topic.ON_THE_BILL | Topic.NIGHTS_BILL:
            words["when"] = when(datetime.fromisoformat(item.detail))
        case Topic.LAUREL:
            words["laurel"] = DEFINITIONS[item.detail].name
        case Topic.TURNED_DOWN:
            words["reason"] = Refusal(item.detail).message
        case Topic.SEASON:
            words["month"] = f"{first_day_of(int(item.detail)):%B %Y}"
        case Topic.PLACED if item.contest:
            words["finish"] = finish(int(item.detail), item.contest.kind).lower()
    return words


def _fate(duel: Contest, is_to_a_club: bool) -> str:
    if duel.takes_entries():
        return "" if is_to_a_club else "Answer it!"
    fates: dict[str, str] = {
        State.FINISHED: "It was fought.",
        State.DECLINED: "It was declined." if is_to_a_club else "You declined.",
        State.CALLED_OFF: "It was called off.",
    }
    return fates.get(duel.state, "It lapsed.")
