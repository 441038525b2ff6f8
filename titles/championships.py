"""Each class's championship, loaded for a page from the outlook that the last hour stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Case, Exists, FilteredRelation, OuterRef, Q, QuerySet, Subquery, When
from django.utils.translation import gettext as _

from combat.models import Appearance
from combat.rules.meetings import Kind
from combat.rules.versions import Rules, rules_numbered
from gladiators.models import Gladiator
from gladiators.rules.build import BODY_TRAITS
from titles.models import Reign, Title
from titles.rules import eligibility
from titles.rules.classes import FROM_THE_TOP, WeightClass
from titles.rules.division import NoBout
from titles.rules.outlook import CONTENDERS_SHOWN, Prospect, fights_left, wins_to_go
from titles.rules.prizes import Stake, prize_for_a_challenger, prize_for_a_champion
from titles.schedule import Schedule
from titles.stored_outlooks import Stored, bout_chances, with_current_keys


@dataclass(frozen=True, slots=True, eq=False)
class Corner:
    """One fighter in a class's next bout."""

    gladiator: Gladiator
    luck: int
    chance: float


@dataclass(frozen=True, slots=True, eq=False)
class Contender:
    gladiator: Gladiator
    prospect: Prospect
    held: bool


@dataclass(frozen=True, slots=True, eq=False)
class Hopeful:
    """A gladiator that can still win enough to be a contender in its class."""

    gladiator: Gladiator
    needs: int
    """How many more wins it needs to be a contender."""
    left: int | None
    """How many fights it has left in the class, or None in Mars."""


@dataclass(slots=True)
class Championship:
    weight_class: WeightClass
    reign: Reign | None
    luck: int = 0
    no_bout: str | None = NoBout.NO_CONTENDER
    bout_kind: str = ""
    corners: list[Corner] = field(default_factory=list)
    contender_count: int = 0
    contenders: list[Contender] = field(default_factory=list)
    hopefuls: list[Hopeful] = field(default_factory=list)
    rules: Rules = field(kw_only=True)
    """The rules that its next bout will be fought under."""
    by_form: bool = False
    """Whether only recent wins count toward this title."""
    bout_at: datetime | None = None
    title_fight_at: datetime | None = None
    """The first hour in which the class can have a title fight, whether or not one is due."""
    seat: Gladiator | None = None
    to_face: Gladiator | None = None
    named_challenger: Gladiator | None = None
    in_line: list[Contender] = field(default_factory=list)
    passed_over: list[Contender] = field(default_factory=list)
    passed_over_count: int = 0
    reasons: set[str] = field(default_factory=set)
    """The reasons for which contenders are passed over."""
    offered_a_shot: list[int] = field(default_factory=list)

    @property
    def next_fighters(self) -> list[Gladiator]:
        """The gladiators in its next title fight: the challenger, or both who dispute that place, and then their
        opponent.
        """
        if not (self.corners and self.seat):
            return []
        return list(dict.fromkeys([*(each.gladiator for each in self.corners), self.seat]))

    @property
    def only_obstacle(self) -> str | None:
        """The reason that keeps every contender from the champion, if it is the same for them all."""
        return next(iter(self.reasons)) if self.reign and len(self.reasons) == 1 else None

    def luck_of(self, gladiator: Gladiator) -> int:
        """Returns the Luck dice that one of `next_fighters` would bring to the title fight."""
        if self.reign and self.reign.gladiator_id == gladiator.pk:
            return self.luck
        return gladiator.honors.belt_luck if hasattr(gladiator, "honors") else 0

    def prize_for(self, gladiator: Gladiator) -> Stake:
        if self.reign and self.reign.gladiator_id == gladiator.pk:
            return prize_for_a_champion(self.reign.title_wins, self.weight_class in gladiator.honors.belt_classes)
        return prize_for_a_challenger(getattr(gladiator, "has_reigned", False))

    @property
    def side_by_side(self) -> list[tuple[str, list[int]]]:
        """Lists each measure of a build, with its value for both fighters in the next bout."""
        builds = [corner.gladiator.build for corner in self.corners]
        return [
            (_("Luck dice"), [corner.luck for corner in self.corners]),
            (_("Shots a round"), [sum(attack.speed for attack in build.attacks) for build in builds]),
            (_("Best Power"), [max(attack.power for attack in build.attacks) for build in builds]),
            (_("Best Accuracy"), [max(attack.accuracy for attack in build.attacks) for build in builds]),
            *((trait.label, [build.level(trait.key) for build in builds]) for trait in BODY_TRAITS),
        ]


def championships(
    classes: Sequence[WeightClass] = FROM_THE_TOP, in_full: bool = False, schedule: Schedule | None = None
) -> list[Championship]:
    """Loads these classes. `in_full` adds the contenders and the hopefuls, and passing the `schedule` saves a query."""
    champion = Reign.objects.current().filter(weight_class=OuterRef("pk")).values("gladiator")
    titles = list(Title.objects.filter(pk__in=classes).annotate(champion=Subquery(champion)))
    champions = [title.champion for title in titles if title.champion]
    outlooks = {title.pk: _shown(title, in_full) for title in titles if title.outlook}
    wanted = [pk for outlook in outlooks.values() for pk in _mentioned(outlook) if pk]
    rows = _with_reigns(Gladiator.objects.select_related("record", "owner", "honors"))
    named = [outlook["named_challenger"] for outlook in outlooks.values() if outlook["named_challenger"]]
    gladiators = (_with_last_dispute(rows, named) if in_full and named else rows).in_bulk([*champions, *wanted])
    reigns = {reign.weight_class: reign for each in gladiators.values() if (reign := getattr(each, "reign", None))}
    schedule = schedule or Schedule.load()
    return [_championship(each, reigns.get(each), outlooks.get(each), gladiators, schedule) for each in classes]


def _with_reigns(rows: QuerySet[Gladiator]) -> QuerySet[Gladiator]:
    """Gives a champion its `reign`, and each of them `has_reigned`, in the query that loads them."""
    return rows.annotate(
        reign=FilteredRelation("reigns", condition=Q(reigns__ended_in=None)),
        has_reigned=Exists(Reign.objects.filter(gladiator=OuterRef("pk"))),
    ).select_related("reign")  # type: ignore[misc]  # the stubs know no filtered relation


def _with_last_dispute(rows: QuerySet[Gladiator], named: list[int]) -> QuerySet[Gladiator]:
    """Gives the `named` a `dispute_id` and a `dispute_result`, in the query that loads them."""
    disputes = Appearance.objects.filter(gladiator=OuterRef("pk"), battle__kind=Kind.DISPUTE).order_by("-battle_id")
    columns = {"dispute_id": "battle", "dispute_result": "result"}
    return rows.annotate(
        **{name: Case(When(pk__in=named, then=disputes.values(column)[:1])) for name, column in columns.items()}
    )


def _shown(title: Title, in_full: bool) -> Stored:
    # While an hour runs the title moves on, so the outlook's own challenger is the one that fits the rest of it.
    outlook: Stored = {"named_challenger": title.named_challenger_id} | with_current_keys(title.outlook or {})
    passed_over = outlook["passed_over"]
    outlook |= {"passed_over": passed_over[:CONTENDERS_SHOWN], "passed_over_count": len(passed_over)}
    outlook |= {"reasons": {reason for _, reason in passed_over}}
    return outlook if in_full else outlook | {"contenders": [], "hopefuls": [], "in_line": [], "passed_over": []}


def _mentioned(outlook: Stored) -> list[int | None]:
    fighters = outlook["bout"]["fighters"] if outlook["bout"] else []
    listed = (row[0] for key in ("contenders", "in_line", "passed_over") for row in outlook[key])
    return [*fighters, *listed, *outlook["hopefuls"], outlook["seat"], outlook["to_face"], outlook["named_challenger"]]


def _championship(
    weight_class: WeightClass,
    reign: Reign | None,
    outlook: Stored | None,
    gladiators: Mapping[int, Gladiator],
    schedule: Schedule,
) -> Championship:
    luck = _champions_luck(reign) if reign else 0
    kind = outlook["bout"]["kind"] if outlook and outlook["bout"] else ""
    title_fight_at = schedule.title_fight_at(weight_class, dispute_first=kind == Kind.DISPUTE)
    if outlook is None:
        return Championship(weight_class, reign, luck, rules=schedule.rules, title_fight_at=title_fight_at)

    def contenders(key: str) -> list[Contender]:
        return [Contender(gladiators[pk], Prospect(ahead), any(held)) for pk, ahead, *held in outlook[key]]

    assumed = rules_numbered(outlook["rules_version"])
    hopefuls = [_hopeful(weight_class, gladiators[pk], assumed) for pk in outlook["hopefuls"]]
    named = gladiators.get(outlook["named_challenger"])
    return Championship(
        weight_class,
        reign,
        luck,
        no_bout=outlook["no_bout"],
        bout_kind=kind,
        corners=_corners(outlook["bout"], gladiators, assumed, schedule.rules) if kind else [],
        contender_count=outlook["contender_count"],
        contenders=contenders("contenders"),
        hopefuls=sorted(hopefuls, key=lambda each: each.needs),
        rules=schedule.rules,
        by_form=eligibility.goes_by_form(weight_class, assumed),
        bout_at={Kind.TITLE: title_fight_at, Kind.DISPUTE: schedule.starts_at}[Kind(kind)] if kind else None,
        title_fight_at=title_fight_at,
        seat=reign.gladiator if reign else gladiators.get(outlook["seat"]),
        to_face=reign.gladiator if reign else gladiators.get(outlook["to_face"]),
        named_challenger=named,
        in_line=sorted(contenders("in_line"), key=lambda each: each.gladiator != named),
        passed_over=contenders("passed_over"),
        passed_over_count=outlook["passed_over_count"],
        reasons=outlook["reasons"],
        offered_a_shot=outlook["offer"]["to"] if outlook.get("offer") else [],
    )


def _corners(bout: Stored, gladiators: Mapping[int, Gladiator], assumed: Rules, coming: Rules) -> list[Corner]:
    fighters = [gladiators[pk] for pk in bout["fighters"]]
    # The assumed and coming rules differ only if the operator has changed the rules since the last hour closed.
    chances = bout["chances"] if assumed == coming else bout_chances(fighters, bout["luck"], Kind(bout["kind"]), coming)
    return [Corner(*corner) for corner in zip(fighters, bout["luck"], chances, strict=True)]


def _champions_luck(reign: Reign) -> int:
    champion = eligibility.Entrant(reign.gladiator_id, None, belts=reign.gladiator.honors.belt_classes)
    return eligibility.luck_of(champion, {reign.title_class: eligibility.Title(reign.state)})


def _hopeful(weight_class: WeightClass, gladiator: Gladiator, rules: Rules) -> Hopeful:
    career = gladiator.record.career
    return Hopeful(gladiator, wins_to_go(career, weight_class, rules), fights_left(weight_class, career.fights))
