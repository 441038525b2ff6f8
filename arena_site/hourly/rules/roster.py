"""Everyone in the arena and the five titles, as the hour and the audit both play them."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from combat.rules.career import When
from combat.rules.events import Outcome
from combat.rules.meetings import Meetings
from combat.rules.versions import Rules
from titles.rules import eligibility
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.division import Division, Hold, Pairing, holds
from titles.rules.eligibility import Entrant, Title, Titles
from titles.rules.settlement import ReignChange, Settlement, after_withdrawal, settle


class Roster:
    def __init__(
        self,
        entrants: Iterable[Entrant] = (),
        titles: Titles | None = None,
        meetings: Meetings | None = None,
        when: When | None = None,
        *,
        rules: Rules,
    ) -> None:
        """`entrants` come in order of entry, and stay in it."""
        self.entrants = {entrant.id: entrant for entrant in entrants}
        self.titles = {weight_class: Title() for weight_class in CLASSES} | dict(titles or {})
        self.meetings = meetings or Meetings()
        self.when = when or When(0)
        self.rules = rules
        self.ranking: list[int] = []
        self.ranks: dict[int, int] = {}
        self._contenders: dict[WeightClass, list[Entrant]] = {}
        self._holds: dict[WeightClass, dict[int, Hold]] = {}

    def take_ranks(self, ratings_then: Mapping[int, float] | None = None) -> None:
        """Ranks everyone, as is needed after any order.

        `ratings_then` overrides ratings that have moved since the hour began.
        """
        ratings = {gladiator: entrant.career.rating for gladiator, entrant in self.entrants.items()}
        ratings.update(ratings_then or {})
        # The sort is stable even when reversed, so earlier entry breaks ties.
        self.set_ranking(sorted(self.entrants, key=ratings.__getitem__, reverse=True))

    def set_ranking(self, ranking: list[int]) -> None:
        self.ranking = ranking
        self.ranks = {gladiator: rank for rank, gladiator in enumerate(ranking, 1)}
        self._holds.clear()
        self._contenders = {weight_class: [] for weight_class in CLASSES}
        for gladiator in ranking:
            entrant = self.entrants[gladiator]
            if weight_class := self._contends_in(entrant):
                self._contenders[weight_class].append(entrant)
        for weight_class, contenders in self._contenders.items():
            contenders.sort(key=self._worth_in(weight_class))

    def move_to(self, when: When, rules: Rules) -> None:
        """Moves to another hour.

        If the rules change, titles stay as they stand and only the contenders are worked out afresh.
        """
        self.when = when
        self._holds.clear()
        if rules != self.rules:
            self.rules = rules
            self.set_ranking(self.ranking)

    def class_of(self, gladiator: int) -> WeightClass:
        return eligibility.class_of(self.entrants[gladiator], self.titles)

    def champion_of(self, weight_class: WeightClass) -> Entrant | None:
        reign = self.titles[weight_class].reign
        return self.entrants[reign.champion] if reign else None

    def luck_of(self, gladiator: int) -> int:
        return eligibility.luck_of(self.entrants[gladiator], self.titles)

    def division(self, weight_class: WeightClass) -> Division:
        title = self.titles[weight_class]
        return Division(
            weight_class,
            self._contenders[weight_class],
            self.meetings,
            champion=self.champion_of(weight_class),
            reign_hours=self.when.hour - title.reign.began if title.reign else 0,
            named_challenger=None if title.named_challenger is None else self.entrants[title.named_challenger],
            rules=self.rules,
        )

    def held(self) -> dict[int, Hold]:
        for weight_class in CLASSES:
            if weight_class not in self._holds:
                self._holds[weight_class] = holds(self.division(weight_class))
        return {gladiator: hold for held in self._holds.values() for gladiator, hold in held.items()}

    def enter(self, gladiator: int, owner: int | None) -> None:
        self.entrants[gladiator] = Entrant(gladiator, owner)

    def set_standing_order(self, gladiator: int, takes_title_shots: bool) -> None:
        self.entrants[gladiator] = replace(self.entrants[gladiator], takes_title_shots=takes_title_shots)

    def withdraw(self, gladiator: int) -> tuple[ReignChange, ...]:
        weight_class = self.class_of(gladiator)
        self.titles[weight_class], ended = after_withdrawal(gladiator, weight_class, self.titles[weight_class])
        del self.entrants[gladiator]
        return ended

    def dismiss_challenger(self, weight_class: WeightClass) -> None:
        title = self.titles[weight_class]
        challengers = [] if title.named_challenger is None else [self.entrants[title.named_challenger]]
        self._change(challengers, {weight_class: replace(title, named_challenger=None)})

    def record(self, pairing: Pairing, outcome: Outcome) -> Settlement:
        fighters = self.entrants[pairing.first], self.entrants[pairing.second]
        title = self.titles[pairing.weight_class] if pairing.weight_class else Title()
        settlement = settle(pairing, fighters, title, outcome, self.when)
        self.meetings.add(pairing.first, pairing.second)
        self._change(settlement.fighters, {pairing.weight_class: settlement.title} if pairing.weight_class else {})
        if self.rules.house_stands_aside and settlement.title.champion != title.champion:
            self.set_ranking(self.ranking)  # the house's contenders may have come or gone with the champion
        return settlement

    def _change(self, entrants: Iterable[Entrant], titles: Titles) -> None:
        """Keeps the contenders in order and forgets only the holds that may differ, so a battle costs no full pass."""
        entrants = list(entrants)
        touched = set(titles)
        for entrant in entrants:
            before = self.entrants[entrant.id]
            if weight_class := self._contends_in(before):
                contenders, worth = self._contenders[weight_class], self._worth_in(weight_class)
                del contenders[bisect_left(contenders, worth(before), key=worth)]
                touched.add(weight_class)
        self.titles.update(titles)
        for entrant in entrants:
            self.entrants[entrant.id] = entrant
            if weight_class := self._contends_in(entrant):
                insort(self._contenders[weight_class], entrant, key=self._worth_in(weight_class))
                touched.add(weight_class)
        for weight_class in touched:
            self._holds.pop(weight_class, None)

    def _contends_in(self, entrant: Entrant) -> WeightClass | None:
        weight_class = eligibility.class_of(entrant, self.titles)
        if not eligibility.contends(entrant, weight_class, self.titles[weight_class], self.rules):
            return None
        return None if eligibility.stands_aside(entrant, self.champion_of(weight_class), self.rules) else weight_class

    def _worth_in(self, weight_class: WeightClass) -> Callable[[Entrant], tuple[int, int]]:
        return lambda one: (-eligibility.wins_that_count(one.career, weight_class, self.rules), self.ranks[one.id])
