"""Plays stored hours again, from their orders and secrets alone."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from arena_site.hourly import models
from arena_site.hourly.audit.boards import BoardCheck
from arena_site.hourly.audit.comparing import Diverged, columns, compare, compare_rows
from arena_site.hourly.rules import hunters
from arena_site.hourly.rules.battle_order import Dismissal, battle_order
from arena_site.hourly.rules.milestones import MilestoneTracker
from arena_site.hourly.rules.orders import Instruction, carry_out, entry_refusal, entry_window_opens
from arena_site.hourly.rules.play import Fought, play_battle, play_dismissal
from arena_site.hourly.rules.roster import Roster
from arena_site.hourly.running import last_step, saving
from arena_site.hourly.running.first_step import house_plan
from arena_site.hourly.running.loading import Builds, appearances_in
from combat.hour_terms import terms_assumed_by
from combat.models import Appearance, Battle, Hour
from combat.rules.log_format import decode_log
from combat.rules.meetings import Kind
from combat.rules.plans import Choice
from combat.rules.versions import VERSION_1, UnknownVersion
from gladiators.models import Gladiator
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate
from titles.models import Reign
from titles.persistence import reign_fields
from titles.rules.eligibility import Entrant
from titles.rules.settlement import ReignChange


@dataclass(slots=True)
class Stay:
    """When a gladiator entered the arena and when it left."""

    entry: int
    entered_in_id: int
    withdrawn_in_id: int | None = None
    prey: list[int] | None = None


class HistoryReplay:
    """Plays history again in memory. It holds gladiators and the pairs that have met, but only one hour's battles."""

    def __init__(self) -> None:
        self.roster = Roster(rules=VERSION_1)
        self.builds = Builds()
        self.stays: dict[int, Stay] = {}
        self.withdrawn: dict[int, Entrant] = {}
        self.reigns: dict[tuple[str, int], dict[str, Any]] = {}
        self.counts: Counter[str] = Counter()
        self._stables: defaultdict[int | None, set[int]] = defaultdict(set)
        self._hunted_champions: set[int] = set()
        self._entry_hours: defaultdict[int, deque[int]] = defaultdict(deque)
        self._last: Hour | None = None
        self._last_opened: Hour | None = None
        self._milestones: list[models.Milestone] = []
        self.boards = BoardCheck(self.roster, self.withdrawn)
        self.roster.take_ranks()

    def play(self, hour: Hour) -> Iterator[str]:
        last, self._last = self._last, hour
        elapsed = last.elapsed_at(hour.starts_at, hour.seconds) if last else 0
        elapsed = max(elapsed, hour.elapsed) if hour.is_redated else elapsed
        changed = last.rules_changed_by(hour.starts_at, hour.rules_version) if last else None
        expected = {"number": last.number + 1 if last else 1, "elapsed": elapsed, "rules_changed_at": changed}
        yield from compare(str(hour), hour, expected)
        try:
            rules, next_terms = hour.rules, terms_assumed_by(hour)
        except UnknownVersion as error:
            raise Diverged(f"{hour}: {error}") from None
        was_redated = hour.is_redated or (last and last.is_redated)
        if not (was_redated and rules.fight_nights):
            yield from compare(str(hour), hour, {"fight_night": hour.is_due_a_fight_night(last)})
        if last and not last.finished:
            yield f"{last} was never finished."
        self._milestones = []
        self.roster.move_to(hour.when, rules)
        if hour.opened:
            yield from self._orders(hour)
            self._last_opened = hour
        yield from self._battles(hour)
        stored = list(models.Milestone.objects.filter(hour=hour).order_by("pk"))
        yield from compare_rows(f"Milestones of hour {hour.number}", stored, self._milestones)
        last_step.look_ahead(self.roster, hour, next_terms)
        if hour.finished:
            yield from self.boards.after(hour)

    def _orders(self, hour: Hour) -> Iterator[str]:
        tracker, prey = (
            MilestoneTracker(self.roster),
            hunters.prey(self.roster, hour.house_plays, self._hunted_champions),
        )
        orders = list(hour.orders.carried_out().select_related("gladiator"))
        of_house = [order for order in orders if order.giver == models.Giver.HOUSE]
        ended = self._carry_out([order for order in orders if order.giver != models.Giver.HOUSE], hour)

        plan = house_plan(hour, self.roster, self._last_opened)
        entries = [order.gladiator_id for order in of_house if order.instruction == Instruction.ENTER]
        withdrawals = tuple(order.gladiator_id for order in of_house if order.instruction != Instruction.ENTER)
        if (len(entries), withdrawals) != (plan.entries + bool(prey), plan.withdrawals):
            yield (
                f"{hour}: the house entered {len(entries)} and withdrew {list(withdrawals)}, "
                f"but the rules give {plan.entries + bool(prey)} and {list(plan.withdrawals)}."
            )
        ended += self._carry_out(of_house, hour)
        if prey and entries:
            self.stays[entries[-1]].prey = list(prey)
            self._hunted_champions.update(prey if hour.rules.champion_hunters else ())
        self._milestones += saving.milestone_rows(tracker.milestones(ended), hour, None)
        for change in ended:
            yield from self._reign(change, hour, None)

    def _carry_out(self, orders: list[models.Order], hour: Hour) -> list[ReignChange]:
        ended: list[ReignChange] = []
        for order in orders:
            gladiator = order.gladiator
            if order.instruction not in list(Instruction):
                raise Diverged(f'Order {order.pk}: "{order.instruction}" is no instruction.')
            instruction = Instruction(order.instruction)
            if instruction is Instruction.ENTER:
                self._admit(gladiator, hour)
            elif gladiator.pk not in self.roster.entrants:
                raise Diverged(f"Order {order.pk} is for gladiator {gladiator.pk}, which was not in the arena.")
            elif instruction is Instruction.WITHDRAW:
                self.withdrawn[gladiator.pk] = self.roster.entrants[gladiator.pk]
                self.stays[gladiator.pk].withdrawn_in_id = hour.number
                self._stables[gladiator.owner_id].remove(gladiator.pk)
            ended += carry_out(self.roster, instruction, gladiator.pk, gladiator.owner_id)
        if orders:
            self.roster.take_ranks()
        return ended

    def _admit(self, gladiator: Gladiator, hour: Hour) -> None:
        if gladiator.pk in self.stays:
            raise Diverged(f"{hour}: gladiator {gladiator.pk} entered a second time.")
        _check_build(gladiator)
        if owner := gladiator.owner_id:
            recent = self._entry_hours[owner]
            while recent and recent[0] < entry_window_opens(hour.elapsed):
                recent.popleft()
            stable = {pk: self.roster.entrants[pk].career.fights for pk in self._stables[owner]}
            if refusal := entry_refusal(stable, len(recent), hour.rules):
                raise Diverged(f"{hour}: gladiator {gladiator.pk} should not have entered. {refusal.message}")
            recent.append(hour.elapsed)
        self._stables[gladiator.owner_id].add(gladiator.pk)
        self.stays[gladiator.pk] = Stay(len(self.stays) + 1, hour.number)

    def _battles(self, hour: Hour) -> Iterator[str]:
        stored = list(hour.battles.order_by("slot"))
        appearances: list[Appearance] = []
        steps = battle_order(self.roster, limit=hour.battles_per_hour)
        whole = hour.finished and not hour.cut_short
        played = 0
        for item in steps if whole else islice(steps, max(hour.steps - hour.opened - hour.finished, 0)):
            if isinstance(item, Dismissal):
                self._milestones += saving.milestone_rows(play_dismissal(self.roster, item), hour, None)
                continue
            if item.slot > len(stored):
                raise Diverged(f"{hour}: the battle in slot {item.slot} is missing.")
            battle, played = stored[item.slot - 1], item.slot
            fought = play_battle(self.roster, item, self.builds.of(item.pairing), hour.secret, _choices_in(battle))
            yield from self._battle(battle, fought, hour)
            self.counts["spent plans"] += sum(bool(plan.sealed) for plan in fought.plans or ())
            appearances += saving.appearance_rows(fought, battle.pk)
            self._milestones += saving.milestone_rows(fought.milestones, hour, battle.pk)
        if played < len(stored):
            raise Diverged(f"{hour}: battle {stored[played].pk} should not have been fought.")
        self.counts["battles"] += played
        yield from compare(str(hour), hour, {"battle_count": played})
        yield from compare_rows(f"Appearances of hour {hour.number}", appearances_in(stored), appearances)

    def _battle(self, battle: Battle, fought: Fought, hour: Hour) -> Iterator[str]:
        expected = saving.battle_row(fought, hour)
        yield from compare(str(battle), battle, columns(expected, "log"))
        if (battle.first_id, battle.second_id) != (expected.first_id, expected.second_id):
            raise Diverged(f"{battle} is not the pairing that was due.")
        if bytes(battle.log) != expected.log and not _tells(
            bytes(battle.log), fought, expected.has_championship_rounds
        ):
            yield f"{battle}: its log is not the one that its builds and seed give."
        for change in fought.settlement.reigns:
            yield from self._reign(change, hour, battle.pk)

    def _reign(self, change: ReignChange, hour: Hour, battle_id: int | None) -> Iterator[str]:
        key = change.weight_class.value, change.reign.began
        if key not in self.reigns:
            self.counts["reigns"] += 1
            self.reigns[key] = columns(Reign(weight_class=key[0], began=key[1]))
        self.reigns[key] |= reign_fields(change, hour, battle_id)
        if change.ending:
            yield from check_reign(self.reigns.pop(key))


def _choices_in(battle: Battle) -> dict[int, Choice]:
    if battle.kind != Kind.TITLE:
        return {}
    try:
        return models.SealedPlan.objects.filter(battle=battle).choices()
    except ValueError as error:
        raise Diverged(f"{battle}: a plan that was spent in it cannot be read. {error}.") from None


def check_reign(expected: dict[str, Any]) -> Iterator[str]:
    stored = Reign.objects.filter(weight_class=expected["weight_class"], began=expected["began"]).first()
    yield from compare(f"The {expected['weight_class']} reign won in battle {expected['won_in_id']}", stored, expected)


def _check_build(gladiator: Gladiator) -> None:
    build_data = gladiator.build_data if isinstance(gladiator.build_data, dict) else {}
    try:
        build = validate({"name": gladiator.name, **build_data}, twist=OPEN)
    except InvalidBuild as error:
        raise Diverged(f"Gladiator {gladiator.pk}: its build is not legal. {error}") from None
    if Gladiator.fields_for(build)["build_data"] != build_data:
        raise Diverged(f"Gladiator {gladiator.pk}: its build is not stored as the arena writes one.")


def _tells(log: bytes, fought: Fought, bout: bool) -> bool:
    """Whether a stored log has these events. Another version of zlib may give other bytes for them."""
    try:
        return decode_log(log, bout=bout) == fought.report.events
    except (ValueError, TypeError, ZeroDivisionError):
        return False
