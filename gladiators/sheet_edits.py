"""The changes that the builder's buttons make to its form."""

import secrets
from dataclasses import dataclass
from random import Random
from urllib.parse import urlencode

from django.http import QueryDict

from arena_site.common import params
from gladiators.rules import invented_names
from gladiators.rules.build import ATTACK_KEYS, HEALTH, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import MOST_ATTACKS, attack_size
from gladiators.sheet import ROW_KEY, Sheet, as_typed

_FIRST_ATTACK = Attack("", AttackClass.PHYSICAL, AttackType.MATTER, speed=5, accuracy=18, power=46)


@dataclass(frozen=True, slots=True)
class RemovedAttack:
    name: str
    place: int
    receipt: str
    """All that `restore_attack` needs to put it back."""


def replace_build(sheet: Sheet, build: Build) -> None:
    """Keeps the sheet's motto, and a look that the player has chosen."""
    loaded = Sheet.of(build, sheet.values["motto"])
    if build.name != sheet.review.build.name:
        sheet.given_words["name"] = build.name
    sheet.values = loaded.values
    sheet.attacks = loaded.attacks
    sheet.is_tied = loaded.is_tied
    sheet.has_the_rest_in_health = True
    sheet.spent_at_first = loaded.spent_at_first
    sheet.copied_from_id = None
    sheet.changed()
    sheet.offer_look(build.look)


def add_attack(sheet: Sheet) -> str | None:
    """Copies the largest attack, since an extra one costs the same whatever its size. Returns the new row's key."""
    if len(sheet.attacks) >= MOST_ATTACKS:
        return None
    key = secrets.token_hex(4)
    largest = max(sheet.review.build.attacks, key=attack_size, default=_FIRST_ATTACK)
    sheet.attacks[key] = as_typed(largest.to_data(), ATTACK_KEYS)
    sheet.changed()
    suggest_attack_name(sheet, key)
    return key


def remove_attack(sheet: Sheet, key: str) -> RemovedAttack | None:
    if key not in sheet.attacks:
        return None
    place = list(sheet.attacks).index(key)
    attack = sheet.attacks.pop(key)
    sheet.changed()
    return RemovedAttack(attack["name"], place, urlencode({"key": key, "place": place, **attack}))


def restore_attack(sheet: Sheet, receipt: str) -> str | None:
    """Returns the row's key, or None if it is there already or the form could not be posted with one more."""
    values = QueryDict(receipt)
    key, place = values.get("key", ""), params.number(values, "place", 0, MOST_ATTACKS) or 0
    if key in sheet.attacks or not ROW_KEY.fullmatch(key) or len(sheet.attacks) > MOST_ATTACKS:
        return None
    attacks = list(sheet.attacks.items())
    attacks.insert(place, (key, {name: values.get(name, "") for name in ATTACK_KEYS}))
    sheet.attacks = dict(attacks)
    sheet.changed()
    return key


def suggest_attack_name(sheet: Sheet, key: str) -> None:
    attacks = dict(zip(sheet.attacks, sheet.review.build.attacks, strict=False))
    if attack := attacks.get(key):
        taken = [each.name for each in attacks.values()]
        sheet.attacks[key]["name"] = invented_names.attack_name(
            Random(), attack.attack_class, attack.attack_type, taken
        )
        sheet.changed()


def step_level(sheet: Sheet, field_name: str, by: int) -> bool:
    """Raises or lowers a level, as a tap on its buttons does. Returns False if there are not the points for it."""
    prefix, _, key = field_name.rpartition("-")
    row = sheet.row(prefix.removeprefix("a"))
    field = (row.fields if row else sheet.fields).get(key)
    if field is None or field.stepper is None:
        return True
    if by > 0 and field.stepper.cost > _points_for(sheet, key):
        return False
    if row is None:
        moved = [sheet.values]
    elif sheet.is_tied:
        moved = list(sheet.attacks.values())
    else:
        moved = [sheet.attacks[row.key]]
    for values in moved:
        sheet.set_level(values, key, field.stepper.limit.nearest(field.stepper.level + by))
    if key == HEALTH.key:
        sheet.has_the_rest_in_health = False
        sheet.spent_at_first = None
    return True


def _points_for(sheet: Sheet, key: str) -> int:
    """Returns the points that are left to raise this level, with any that Health would give up."""
    left = sheet.cost.budget - sheet.cost.total
    if sheet.has_the_rest_in_health and key != HEALTH.key:
        left += HEALTH.price * (sheet.review.build.health - sheet.twist.limit_on(HEALTH).lowest)
    return max(left, 0)
