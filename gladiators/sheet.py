"""The builder's form. It holds exactly what was typed, and leaves all judging to the one validator."""

import json
import re
import secrets
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from arena_site.accounts import blocking
from arena_site.common import params
from gladiators.rules import invented_names, names
from gladiators.rules.build import (
    ATTACK_KEYS,
    ATTACK_TRAITS,
    BODY_TRAITS,
    HEALTH,
    TRAITS,
    Attack,
    AttackClass,
    AttackType,
    Build,
)
from gladiators.rules.costs import MOST_ATTACKS, Bill, attack_size, bill
from gladiators.rules.looks import COLORS, PARTS, Look
from gladiators.rules.problems import Problem
from gladiators.rules.starters import STARTERS
from gladiators.rules.twists import BREAKS_TWIST, OPEN, Twist
from gladiators.rules.validation import Review, review
from gladiators.sheet_parts import Field, LookPart, Removed, Row, Taps

WORDS = "name", "motto"

_OWN_KEYS = (*WORDS, *(trait.key for trait in BODY_TRAITS))
_ROW_KEY = re.compile("[0-9a-f]{1,8}")
_CHOICES = {"class": tuple(AttackClass), "type": tuple(AttackType)}
_FIRST_ATTACK = Attack("", AttackClass.PHYSICAL, AttackType.MATTER, speed=5, accuracy=18, power=46)


@dataclass
class Sheet:
    values: dict[str, str]
    attacks: dict[str, dict[str, str]]
    """By a key that a row keeps while others come and go."""
    draft_id: int | None = None
    copied_from_id: int | None = None
    token: uuid.UUID = field(default_factory=uuid.uuid4)
    follows: uuid.UUID | None = None
    """The token of the form that had last saved the draft when this one was opened."""
    twist: Twist = OPEN
    look: Look | None = None
    is_tied: bool = False
    """Every attack then has the first one's levels."""
    stock: str = ""
    """The fingerprint of the ready-made build that it opened with, if it did."""
    given_look: str = ""
    """The look that came with the build. Any other is the player's choice."""
    given_words: dict[str, str] = field(default_factory=dict)
    """The name and motto that last came with another build. Any others are the player's choice."""
    heir_of_id: int | None = None
    has_the_rest_in_health: bool = False
    spent_at_first: int | None = None
    """On all but Health, which stays as the build came until this changes."""

    @classmethod
    def blank(cls) -> "Sheet":
        """The first ready-made build, with no name, and with attacks' names and a look at random."""
        build = invented_names.with_invented_names(STARTERS[0].build, Random())
        return cls.from_stock(replace(build, name=""))

    @classmethod
    def from_stock(cls, build: Build) -> "Sheet":
        """Of a build that the player did not ask for."""
        sheet = cls.of(build)
        sheet.stock = sheet._fingerprint()
        return sheet

    @classmethod
    def of(cls, build: Build, motto: str = "") -> "Sheet":
        data: dict[str, Any] = build.to_data() | {"motto": motto}
        attacks = {str(index): _texts(attack, ATTACK_KEYS) for index, attack in enumerate(data["attacks"])}
        sheet = cls(_texts(data, _OWN_KEYS), attacks, is_tied=_share_their_levels(build))
        sheet.has_the_rest_in_health, sheet.spent_at_first = True, sheet._spent_beside_health
        sheet.offer_look(build.look)
        return sheet

    @classmethod
    def from_post(cls, post: QueryDict) -> "Sheet":
        keys = post.getlist("attack")
        if len(keys) > MOST_ATTACKS + 1 or not all(map(_ROW_KEY.fullmatch, keys)):
            raise params.BadParameter(f"A build has {MOST_ATTACKS} attacks at most.")
        try:
            token, follows = (uuid.UUID(text) if (text := post.get(name)) else None for name in ("token", "follows"))
        except ValueError:
            raise params.BadParameter("This form is damaged. Open the builder again.") from None
        attacks = {key: {name: post.get(f"a{key}-{name}", "") for name in ATTACK_KEYS} for key in keys}
        origin = params.number(post, "draft"), params.number(post, "copied_from")
        if is_tied := bool(post.get("tied") and keys):
            levels = {trait.key: attacks[keys[0]][trait.key] for trait in ATTACK_TRAITS}
            attacks = {key: attack | levels for key, attack in attacks.items()}
        look = Look.from_text("-".join(post.get(f"look-{part}", "") for part in PARTS))
        values = {key: post.get(key, "") for key in _OWN_KEYS}
        sheet = cls(values, attacks, *origin, token or uuid.uuid4(), follows, look=look, is_tied=is_tied)
        sheet.stock, sheet.given_look = post.get("stock", ""), post.get("given_look", "")
        sheet.given_words = {key: post.get(f"given_{key}", "") for key in WORDS}
        sheet.heir_of_id = params.number(post, "heir_of")
        is_health_typed = post.get("health_shown", values["health"]) != values["health"]  # sent only without scripts
        sheet.has_the_rest_in_health = bool(post.get("rest")) and not is_health_typed
        sheet.spent_at_first = params.number(post, "spent_at_first", 0) if sheet.has_the_rest_in_health else None
        return sheet

    def to_query(self) -> str:
        """As the form would post it."""
        origin = {
            "token": self.token,
            "follows": self.follows,
            "draft": self.draft_id,
            "copied_from": self.copied_from_id,
            "heir_of": self.heir_of_id,
            "tied": self.is_tied,
            "stock": self.stock,
            "given_look": self.given_look,
            **{f"given_{key}": words for key, words in self.given_words.items()},
            "rest": self.has_the_rest_in_health,
            "spent_at_first": self.spent_at_first,
        }
        fields = [(name, str(value)) for name, value in origin.items() if value] + list(self.values.items())
        fields += [(f"look-{part}", str(pick)) for part, pick in self.look.picks.items()] if self.look else []
        for key, attack in self.attacks.items():
            fields += [("attack", key), *((f"a{key}-{name}", value) for name, value in attack.items())]
        return urlencode(fields)

    def under(self, twist: Twist) -> "Sheet":
        """Only now is it known how many points are left for Health."""
        if twist != self.twist:
            self.twist = twist
            self._changed()
        if self.health_follows:
            self.spent_at_first = None
            self._set(self.values, HEALTH.key, twist.health_for(self.review.build))
        return self

    def detach(self) -> None:
        """Saving it will now make a new draft."""
        self.draft_id, self.follows, self.token = None, None, uuid.uuid4()

    def load(self, data: Mapping[str, Any]) -> None:
        """Takes a file's values. Those that are wrong stay as written, to be mended beside their message."""
        checked = review(data, twist=OPEN)
        loaded = Sheet.of(checked.build, self.values["motto"])
        for problem in checked.problems:
            if problem.attack is not None:
                loaded.attacks[str(problem.attack)] |= _texts(data["attacks"][problem.attack], (problem.field,))
            elif problem.field in _OWN_KEYS:
                loaded.values |= _texts(data, (problem.field,))
        if loaded.values["name"] != self.review.build.name:
            self.given_words["name"] = loaded.values["name"]
        self.values, self.attacks, self.copied_from_id = loaded.values, loaded.attacks, None
        self.has_the_rest_in_health, self.spent_at_first = True, loaded.spent_at_first
        self.is_tied = loaded.is_tied and all(problem.attack is None for problem in checked.problems)
        self._changed()

    @cached_property
    def review(self) -> Review:
        checked = review({**self.values, "attacks": list(self.attacks.values())}, to_save=True, twist=self.twist)
        return replace(checked, build=replace(checked.build, chosen_look=self.look))

    @cached_property
    def bill(self) -> Bill:
        return bill(self.review.build, self.twist.budget)

    @property
    def health_follows(self) -> bool:
        """It waits while another level cannot be read, as when that is half typed."""
        if not self.has_the_rest_in_health or self._spent_beside_health == self.spent_at_first:
            return False
        return bool(self.attacks) and self.unread <= {HEALTH.key}

    @property
    def unread(self) -> set[str]:
        """The keys of the levels that cannot be read, and "attacks" if there are too many."""
        faulty = {problem.field for problem in self.review.problems if problem.code not in (BREAKS_TWIST, "no_attack")}
        return faulty & {"attacks", *TRAITS}

    @property
    def _spent_beside_health(self) -> int:
        return self.bill.total - self.review.build.health * HEALTH.price

    @property
    def against_the_twist(self) -> list[Problem]:
        return [problem for problem in self.review.problems if problem.code == BREAKS_TWIST]

    @property
    def is_untouched(self) -> bool:
        return self.stock == self._fingerprint()

    @property
    def motto(self) -> str:
        return names.tidy(self.values["motto"])

    @cached_property
    def errors(self) -> dict[str, str]:
        """By the name of the form's field, with "attacks" and "points" for the build as a whole."""
        prefixes: dict[int | None, str] = {None: "", **{index: f"a{key}-" for index, key in enumerate(self.attacks)}}
        errors = {prefixes[problem.attack] + problem.field: problem.message for problem in self.review.problems}
        if fault := names.motto_fault(self.motto):
            errors["motto"] = fault[1]
        return errors

    @cached_property
    def fields(self) -> dict[str, Field]:
        return self._fields("", self.values, attack=None)

    @cached_property
    def rows(self) -> list[Row]:
        sizes = self.bill.sizes or (0,) * len(self.attacks)
        largest = sizes.index(max(sizes)) if sizes else None
        fields = [self._fields(f"a{key}-", values, index) for index, (key, values) in enumerate(self.attacks.items())]
        return [
            Row(key, index + 1, fields[index], sizes[index], index == largest, self.bill.saving_without(index))
            for index, key in enumerate(self.attacks)
        ]

    @property
    def look_parts(self) -> list[LookPart]:
        picks = self.review.build.look.picks
        return [LookPart(part, pick, part in COLORS) for part, pick in picks.items()]

    def refuse_blocked_words(self) -> None:
        words = blocking.WordFilter()
        texts = {key: self.values[key] for key in WORDS}
        texts |= {f"a{key}-name": attack["name"] for key, attack in self.attacks.items()}
        self.errors.update({name: blocking.REFUSAL for name, text in texts.items() if words.blocks(text)})

    def row(self, key: str) -> Row | None:
        return next((row for row in self.rows if row.key == key), None)

    def add_attack(self) -> str | None:
        """A copy of the largest, since an extra attack costs the same whatever its size."""
        if len(self.attacks) >= MOST_ATTACKS:
            return None
        key = secrets.token_hex(4)
        largest = max(self.review.build.attacks, key=attack_size, default=_FIRST_ATTACK)
        self.attacks[key] = _texts(largest.to_data(), ATTACK_KEYS)
        self._changed()
        self.suggest_name(key)
        return key

    def remove_attack(self, key: str) -> Removed | None:
        if key not in self.attacks:
            return None
        place = list(self.attacks).index(key)
        attack = self.attacks.pop(key)
        self._changed()
        return Removed(attack["name"], place, urlencode({"key": key, "place": place, **attack}))

    def restore_attack(self, receipt: str) -> str | None:
        """Returns its key, unless it is there already or there is no room even to be told of too many."""
        values = QueryDict(receipt)
        key, place = values.get("key", ""), params.number(values, "place", 0, MOST_ATTACKS) or 0
        if key in self.attacks or not _ROW_KEY.fullmatch(key) or len(self.attacks) > MOST_ATTACKS:
            return None
        attacks = list(self.attacks.items())
        attacks.insert(place, (key, {name: values.get(name, "") for name in ATTACK_KEYS}))
        self.attacks = dict(attacks)
        self._changed()
        return key

    def suggest_name(self, key: str) -> None:
        if attack := dict(zip(self.attacks, self.review.build.attacks, strict=False)).get(key):
            taken = [each.name for each in self.review.build.attacks]
            self.attacks[key]["name"] = invented_names.attack_name(
                Random(), attack.attack_class, attack.attack_type, taken
            )
            self._changed()

    def rename(self, name: str) -> None:
        self.values["name"] = name
        self._changed()

    def dress(self, look: Look) -> None:
        self.look = look
        self._changed()

    def offer_look(self, look: Look) -> None:
        """It comes with another build, and gives way to one that the player has chosen or saved."""
        if not self.look or (self.look.to_text() == self.given_look and not self.draft_id):
            self.dress(look)
            self.given_look = look.to_text()

    def step(self, name: str, by: int) -> bool:
        """A tap on a button beside the field with this name. Returns False if there were not the points for it."""
        prefix, _, key = name.rpartition("-")
        row = self.row(prefix.removeprefix("a"))
        tapped = (row.fields if row else self.fields).get(key)
        if not (tapped and tapped.taps):
            return True
        if by > 0 and tapped.taps.cost > self._points_for(key):
            return False
        attacks = [self.attacks[each] for each in self.attacks if row and (self.is_tied or each == row.key)]
        for values in attacks or [self.values]:
            self._set(values, key, tapped.taps.limit.nearest(tapped.taps.level + by))
        if key == HEALTH.key:
            self.has_the_rest_in_health, self.spent_at_first = False, None
        return True

    def _set(self, values: dict[str, str], key: str, level: int) -> None:
        if values[key] != str(level):
            values[key] = str(level)
            self._changed()

    def _fields(self, prefix: str, values: Mapping[str, str], attack: int | None) -> dict[str, Field]:
        return {
            key: Field(
                prefix + key, value, self.errors.get(prefix + key, ""), self._taps(key, attack), _CHOICES.get(key, ())
            )
            for key, value in values.items()
        }

    def _taps(self, key: str, attack: int | None) -> Taps | None:
        if not (trait := TRAITS.get(key)):
            return None
        build, limit = self.review.build, self.twist.limit_on(trait)
        if attack is None:
            return Taps(limit, build.level(key), trait.price)
        moved = range(len(self.attacks)) if self.is_tied else [attack]
        level = build.attacks[attack].level(key) if build.attacks else trait.lowest  # or there are too many to read
        return Taps(limit, level, self.bill.cost_of_growing(moved, trait.price))

    def _points_for(self, key: str) -> int:
        """Those that are left to raise this level, with any that Health would give up. Over budget, there are none."""
        above_the_least = self.review.build.health - self.twist.limit_on(HEALTH).lowest
        in_health = HEALTH.price * above_the_least if self.has_the_rest_in_health and key != HEALTH.key else 0
        return max(self.bill.budget - self.bill.total + in_health, 0)

    def _fingerprint(self) -> str:
        contents = self.values, list(self.attacks.values()), self.look and self.look.to_text(), self.is_tied
        return sha256(json.dumps(contents).encode()).hexdigest()[:16]

    def _changed(self) -> None:
        for name in ("review", "bill", "errors", "fields", "rows"):
            self.__dict__.pop(name, None)


def _share_their_levels(build: Build) -> bool:
    return len(build.attacks) > 1 and len({(each.speed, each.accuracy, each.power) for each in build.attacks}) == 1


def _texts(data: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, str]:
    # JSON can spell half a surrogate pair, which no page can hold.
    return {key: "" if data.get(key) is None else str(data[key]).encode(errors="replace").decode() for key in keys}
