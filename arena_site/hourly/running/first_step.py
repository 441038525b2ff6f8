"""The first step of an hour: players' orders take effect, then the house's."""

from dataclasses import dataclass
from random import Random

from django.db.models import Max

from arena_site.accounts.blocking import WordFilter
from arena_site.hourly.models import Giver, Order, SealedPlan
from arena_site.hourly.order_services import fights_by_gladiator, recent_entries
from arena_site.hourly.rules import hunters
from arena_site.hourly.rules.battle_order import derived_seed
from arena_site.hourly.rules.house import HouseOrders, house_builds, house_orders
from arena_site.hourly.rules.milestones import MilestoneTracker
from arena_site.hourly.rules.orders import Instruction, Refusal, carry_out, entry_refusal, rising
from arena_site.hourly.rules.roster import Roster
from arena_site.hourly.running.saving import save_milestones
from combat.models import Hour, Record
from combat.rules.versions import VERSIONS
from gladiators.blocked_words import has_blocked_words, renamed_if_blocked
from gladiators.models import Gladiator, Stage
from gladiators.rules.build import Build
from titles.persistence import save_reign, save_title
from titles.rules.settlement import ReignChange


@dataclass(frozen=True, slots=True)
class Hunter:
    build: Build
    prey: tuple[int, ...]


def find_hunter(hour: Hour, roster: Roster, effort: int) -> Hunter | None:
    """Searches for the hour's hunter, if it has one.

    That is too slow for a transaction, so it comes before the opening.
    """
    prey = hunters.prey(roster, hour.house_plays, _hunted_champions() if hour.rules.champion_hunters else ())
    if not prey:
        return None
    partners = hunters.sparring_partners(roster, prey)
    found = Gladiator.objects.in_bulk(partners)
    seed = derived_seed(hour.secret, "hunter")
    return Hunter(hunters.hunter_build([found[pk].build for pk in partners], seed, _names_in_use(), effort), prey)


def house_plan(hour: Hour, roster: Roster, last: Hour | None) -> HouseOrders:
    """Returns the house's orders for this hour.

    `last` is the latest earlier hour that opened. Whether it was full is judged by its own limit on battles.
    """
    if last is None:
        return house_orders(roster, hour.house_plays, None, hour.battles_per_hour)
    return house_orders(roster, hour.house_plays, last.battle_count, last.battles_per_hour)


def _hunted_champions() -> set[int]:
    versions = [rules.number for rules in VERSIONS.values() if rules.champion_hunters]
    hunters_records = Record.objects.filter(prey__isnull=False, entered_in__rules_version__in=versions)
    return {pk for prey in hunters_records.values_list("prey", flat=True) for pk in prey or ()}


def _names_in_use() -> set[str]:
    return set(Record.objects.in_arena().values_list("gladiator__name", flat=True))


class Opening:
    """An hour's first step.

    It runs inside the step's transaction, and changes the roster in memory and in the database alike.
    """

    def __init__(self, hour: Hour, roster: Roster, hunter: Hunter | None = None) -> None:
        self.hour = hour
        self.roster = roster
        self.hunter = hunter
        self.prey_of: dict[int, list[int]] = {}
        self.last_entry: int = Record.objects.aggregate(last=Max("entry"))["last"] or 0
        self.words = WordFilter()
        self.reigns: list[ReignChange] = []

    def run(self) -> None:
        tracker = MilestoneTracker(self.roster)
        due = Order.objects.pending().filter(placed_at__lt=self.hour.starts_at)
        self._take_up(list(due.select_related("gladiator").select_for_update(of=["self"])))
        self._take_up(self._house_orders())
        save_milestones(tracker.milestones(self.reigns), self.hour)

    def _take_up(self, orders: list[Order]) -> None:
        entries = {order.gladiator_id: order for order in orders if order.instruction == Instruction.ENTER}
        for order in orders:
            instruction = Instruction(order.instruction)
            if instruction is not Instruction.ENTER:
                self._judge_change(order, entries.get(order.for_heir_id or 0))
            elif not order.refusal:
                self._judge_entry(order)
            if not order.refusal:
                self._carry_out(order.gladiator, instruction)
            elif instruction is Instruction.ENTER:
                Gladiator.objects.filter(pk=order.gladiator_id, stage=Stage.LOCKED).update(stage=Stage.DRAFT)
            order.hour = self.hour
            order.save()
        if orders:
            self.roster.take_ranks()

    def _judge_change(self, order: Order, heirs_entry: Order | None) -> None:
        """A forebear's withdrawal comes just before its heir's entry, so that entry is judged first."""
        if order.gladiator_id not in self.roster.entrants:
            order.refusal = Refusal.NOT_IN_ARENA
        elif heirs_entry:
            self._judge_entry(heirs_entry, leaving=order.gladiator_id)
            order.refusal = Refusal.HEIR_REFUSED if heirs_entry.refusal else ""

    def _judge_entry(self, order: Order, leaving: int = 0) -> None:
        gladiator = order.gladiator
        if gladiator.is_entered:
            order.refusal = Refusal.ALREADY_ENTERED
        elif gladiator.owner_id and has_blocked_words(gladiator.build, gladiator.motto, self.words):
            order.refusal = Refusal.BLOCKED_WORD
        elif gladiator.owner_id:
            stable = {pk: fights for pk, fights in fights_by_gladiator(gladiator.owner_id).items() if pk != leaving}
            recent = recent_entries(gladiator.owner_id, self.hour.elapsed)
            order.refusal = entry_refusal(stable, len(recent), self.hour.rules) or ""
            order.in_the_way = rising(stable) if order.refusal == Refusal.TOO_MANY_RISING else None

    def _carry_out(self, gladiator: Gladiator, instruction: Instruction) -> None:
        titles_before = dict(self.roster.titles)
        ended = carry_out(self.roster, instruction, gladiator.pk, gladiator.owner_id)
        record = Record.objects.filter(pk=gladiator.pk)
        if instruction is Instruction.ENTER:
            self.last_entry += 1
            career = Record.fields_for(self.roster.entrants[gladiator.pk].career)
            prey = self.prey_of.get(gladiator.pk)
            Record.objects.create(gladiator=gladiator, entry=self.last_entry, entered_in=self.hour, prey=prey, **career)
            Gladiator.objects.filter(pk=gladiator.pk).update(stage=Stage.ENTERED)
        elif instruction is Instruction.WITHDRAW:
            record.update(withdrawn_in=self.hour)
            SealedPlan.objects.unspent().filter(gladiator=gladiator).delete()
        else:
            record.update(takes_title_shots=self.roster.entrants[gladiator.pk].takes_title_shots)

        for change in ended:
            save_reign(change, self.hour, None)
        self.reigns += ended
        for weight_class, title in self.roster.titles.items():
            if title.named_challenger != titles_before[weight_class].named_challenger:
                save_title(weight_class, named_challenger=title.named_challenger)

    def _house_orders(self) -> list[Order]:
        last = Hour.objects.filter(number__lt=self.hour.number, opened=True).last()
        plan = house_plan(self.hour, self.roster, last)
        seed, names = derived_seed(self.hour.secret, "house"), _names_in_use() if plan.entries else set()
        builds = house_builds(seed, plan.entries, names) + ([self.hunter.build] if self.hunter else [])
        rng = Random(derived_seed(self.hour.secret, "house names"))
        builds = [renamed_if_blocked(build, self.words, rng) for build in builds]
        rookies = [Gladiator.objects.create(stage=Stage.LOCKED, **Gladiator.fields_for(build)) for build in builds]
        if self.hunter:
            self.prey_of[rookies[-1].pk] = list(self.hunter.prey)
        veterans = Gladiator.objects.in_bulk(plan.withdrawals)
        wanted = [(rookie, Instruction.ENTER) for rookie in rookies]
        wanted += [(veterans[gladiator], Instruction.WITHDRAW) for gladiator in plan.withdrawals]
        return [
            Order(gladiator=gladiator, instruction=instruction, giver=Giver.HOUSE, placed_at=self.hour.starts_at)
            for gladiator, instruction in wanted
        ]
