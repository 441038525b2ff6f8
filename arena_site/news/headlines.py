"""An item of news as it is shown: on a page, or in a feed, a webhook, an email or a push message."""

import re
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from arena_site.common.clock import format_utc
from arena_site.common.tags import ordinal
from arena_site.common.time_tags import moment
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.laurels.rules.definitions import DEFINITIONS, Definition
from arena_site.news.links import url_for
from arena_site.news.models import CONTEST_RESULTS, Item, Topic
from arena_site.news.placeholders import FormatTime, Quote, values_for, values_for_a_bout
from arena_site.news.sentences import sentence_for_a_bout, sentence_for_a_player, sentences_for
from gladiators.tags import player_name
from titles.rules.classes import WeightClass

# From any of these, a reader can tell how some fight went.
_SPOILERS = {
    *(set(MilestoneKind) - {MilestoneKind.GAVE_UP}),
    *(Topic.SHOT_LOST, Topic.SHOT_DRAWN, Topic.BILLED, Topic.ON_THE_BILL, Topic.OFFERED, Topic.HUNTED),
    *(Topic.NIGHTS_BILL, Topic.NIGHT_OVER, Topic.PICKS, Topic.HOSTED, *CONTEST_RESULTS),
}

_BREAKING_SPACES = re.compile(r"[^\S\u00a0]+")  # French keeps a no-break space before its ! and :


@dataclass(frozen=True, slots=True)
class Headline:
    """Stands for `times` items that repeat one another (they share a `fold` key), of which `item` is the latest."""

    item: Item
    times: int = 1

    def say(self, quote: Quote = str, format_time: FormatTime = format_utc, new_line: str = "\n") -> str:
        """Returns the text in the reader's language. Everything that a player wrote goes through `quote`."""
        item = self.item
        values = values_for(item, quote, format_time)
        lines = [" ".join(each.format(**values, times=self.times) for each in sentences_for(item, self.times))]
        for weight_class, kind, ids in item.bouts or ():
            fighters = [item.fighters[pk] for pk in ids]
            lines.append(sentence_for_a_bout(kind).format(**values_for_a_bout(weight_class, fighters, quote)))
        for place, (pk, points) in enumerate(item.params.get("players", ()), 1):
            listed = {"player": quote(player_name(item.players[pk])), "place": ordinal(place), "points": points}
            lines.append(sentence_for_a_player(item.topic, points).format(**listed))
        return new_line.join(_BREAKING_SPACES.sub(" ", line).strip() for line in lines)

    @property
    def html(self) -> SafeString:
        return mark_safe(self.say(lambda text: format_html("<bdi>{}</bdi>", text), moment, "<br>"))

    @property
    def url(self) -> str:
        return url_for(self.item, self.times)

    @property
    def gives_a_result_away(self) -> bool:
        item = self.item
        if item.topic == Topic.LAUREL:
            return self.laurel.comes_of_a_battle or bool(item.club_id and item.contest_id)
        is_the_readers_own_result = item.topic in CONTEST_RESULTS and not item.club_id
        return item.topic in _SPOILERS and not item.is_held_back and not is_the_readers_own_result

    @property
    def stands_out(self) -> bool:
        return self.item.is_big and not self.item.is_held_back

    @property
    def laurel(self) -> Definition:
        return DEFINITIONS[self.item.params["laurel"]]

    @property
    def weight_class(self) -> WeightClass:
        return WeightClass(self.item.weight_class)
