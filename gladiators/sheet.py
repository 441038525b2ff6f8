"""The builder's form. It holds exactly what was typed, and leaves all judging to the one validator."""

import json
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext as _

from arena_site.accounts import blocking
from arena_site.common import params
from gladiators import sheet_fields
from gladiators.rules import invented_names, names
from gladiators.rules.build import (
    ATTACK_KEYS,
    ATTACK_TRAITS,
    BODY_TRAITS,
    HEALTH,
    TRAITS,
    Build,
)
from gladiators.rules.costs import MOST_ATTACKS, Cost, cost_of, points
from gladiators.rules.looks import PARTS, Look
from gladiators.rules.problems import Problem
from gladiators.rules.starters import STARTERS
from gladiators.rules.twists import BREAKS_TWIST, Twist
from gladiators.rules.validation import Review, review
from gladiators.sheet_fields import AttackRow, Field, LookPart

WORDS = "name", "motto"

_OWN_KEYS = (*WORDS, *(trait.key for trait in BODY_TRAITS))
ROW_KEY = re.compile("[0-9a-f]{1,8}")


@dataclass
class Sheet:
    values: dict[str, str]
    attacks: dict[str, dict[str, str]]
    """Each attack's values, under a key that its row keeps while others come and go."""
    draft_id: int | None = None
    copied_from_id: int | None = None
    token: uuid.UUID = field(default_factory=uuid.uuid4)
    follows: uuid.UUID | None = None
    """The token of the form that had last saved the draft when this one was opened."""
    look: Look | None = None
    is_tied: bool = False
    """Whether "Same levels for all" is on, which gives every attack the first one's levels."""
    stock: str = ""
    """The fingerprint of the ready-made build that it opened with, if it did."""
    given_look: str = ""
    """The look that came with the build. Any other is the player's choice."""
    given_words: dict[str, str] = field(default_factory=dict)
    """The name and motto that last came with another build. Any others are the player's choice."""
    heir_of_id: int | None = None
    has_the_rest_in_health: bool = False
    spent_at_first: int | None = None
    """The points that the build came with in all but Health. Health stays as it came until they change."""
    _twist: Twist | None = field(default=None, init=False)

    @classmethod
    def blank(cls) -> "Sheet":
        """Opens the first ready-made build with no name, and with its attacks' names and its look at random."""
        build = invented_names.with_invented_names(STARTERS[0].build, Random())
        return cls.from_stock(replace(build, name=""))

    @classmethod
    def from_stock(cls, build: Build) -> "Sheet":
        """Opens a build that the player did not ask for, so that `is_untouched` can tell if they changed it."""
        sheet = cls.of(build)
        sheet.stock = sheet._fingerprint()
        return sheet

    @classmethod
    def of(cls, build: Build, motto: str = "") -> "Sheet":
        data: dict[str, Any] = build.to_data() | {"motto": motto}
        attacks = {str(index): as_typed(attack, ATTACK_KEYS) for index, attack in enumerate(data["attacks"])}
        sheet = cls(as_typed(data, _OWN_KEYS), attacks, is_tied=_share_their_levels(build))
        sheet.has_the_rest_in_health = True
        sheet.spent_at_first = _spent_beside_health(build)
        sheet.offer_look(build.look)
        return sheet

    @classmethod
    def from_post(cls, post: QueryDict) -> "Sheet":
        keys = post.getlist("attack")
        if len(keys) > MOST_ATTACKS + 1 or not all(map(ROW_KEY.fullmatch, keys)):
            raise params.BadParameter(_("A build has %(most)s attacks at most.") % {"most": MOST_ATTACKS})
        try:
            token, follows = (uuid.UUID(text) if (text := post.get(name)) else None for name in ("token", "follows"))
        except ValueError:
            raise params.BadParameter(_("This form is damaged. Open the builder again.")) from None
        attacks = {key: {name: post.get(f"a{key}-{name}", "") for name in ATTACK_KEYS} for key in keys}
        if is_tied := bool(post.get("tied") and keys):
            levels = {trait.key: attacks[keys[0]][trait.key] for trait in ATTACK_TRAITS}
            attacks = {key: attack | levels for key, attack in attacks.items()}
        values = {key: post.get(key, "") for key in _OWN_KEYS}
        # Only a browser without scripts sends the Health that it was shown.
        is_health_typed = post.get("health_shown", values["health"]) != values["health"]
        has_the_rest_in_health = bool(post.get("rest")) and not is_health_typed
        return cls(
            values,
            attacks,
            draft_id=params.number(post, "draft"),
            copied_from_id=params.number(post, "copied_from"),
            heir_of_id=params.number(post, "heir_of"),
            token=token or uuid.uuid4(),
            follows=follows,
            look=Look.from_text("-".join(post.get(f"look-{part}", "") for part in PARTS)),
            is_tied=is_tied,
            stock=post.get("stock", ""),
            given_look=post.get("given_look", ""),
            given_words={key: post.get(f"given_{key}", "") for key in WORDS},
            has_the_rest_in_health=has_the_rest_in_health,
            spent_at_first=params.number(post, "spent_at_first", 0) if has_the_rest_in_health else None,
        )

    def to_query(self) -> str:
        """Encodes the sheet as the form would post it."""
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
        if self.look:
            fields += [(f"look-{part}", str(pick)) for part, pick in self.look.picks.items()]
        for key, attack in self.attacks.items():
            fields += [("attack", key), *((f"a{key}-{name}", value) for name, value in attack.items())]
        return urlencode(fields)

    def under(self, twist: Twist) -> "Sheet":
        """Sets the twist that the sheet is judged by, and gives Health the points that this leaves."""
        if twist != self._twist:
            self._twist = twist
            self.changed()
        if self.health_follows:
            self.spent_at_first = None
            self.set_level(self.values, HEALTH.key, twist.health_for(self.review.build))
        return self

    @property
    def twist(self) -> Twist:
        if self._twist is None:
            raise RuntimeError("A sheet cannot be judged until `under` has given it a twist.")
        return self._twist

    def detach(self) -> None:
        """Saving it will now make a new draft."""
        self.draft_id, self.follows, self.token = None, None, uuid.uuid4()

    @cached_property
    def review(self) -> Review:
        checked = review({**self.values, "attacks": list(self.attacks.values())}, to_save=True, twist=self.twist)
        return replace(checked, build=replace(checked.build, chosen_look=self.look))

    @cached_property
    def cost(self) -> Cost:
        return cost_of(self.review.build, self.twist.budget)

    @property
    def health_follows(self) -> bool:
        """Whether Health should take the points that are left now. It waits while another level is half typed."""
        if not self.has_the_rest_in_health or _spent_beside_health(self.review.build) == self.spent_at_first:
            return False
        return bool(self.attacks) and self.unread <= {HEALTH.key}

    @property
    def unread(self) -> set[str]:
        """The keys of the levels that cannot be read, and "attacks" if there are too many."""
        faulty = {problem.field for problem in self.review.problems if problem.code not in (BREAKS_TWIST, "no_attack")}
        return faulty & {"attacks", *TRAITS}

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
        """The messages by field name, with "attacks" and "points" for the build as a whole."""
        prefixes: dict[int | None, str] = {None: "", **{index: f"a{key}-" for index, key in enumerate(self.attacks)}}
        errors = {prefixes[problem.attack] + problem.field: problem.message for problem in self.review.problems}
        if fault := names.motto_fault(self.motto):
            errors["motto"] = fault[1]
        return errors

    @cached_property
    def fields(self) -> dict[str, Field]:
        return sheet_fields.own_fields(self)

    @cached_property
    def rows(self) -> list[AttackRow]:
        return sheet_fields.attack_rows(self)

    @property
    def look_parts(self) -> list[LookPart]:
        return sheet_fields.look_parts(self.review.build.look)

    def refuse_blocked_words(self) -> None:
        words = blocking.WordFilter()
        texts = {key: self.values[key] for key in WORDS}
        texts |= {f"a{key}-name": attack["name"] for key, attack in self.attacks.items()}
        self.errors.update({name: str(blocking.REFUSAL) for name, text in texts.items() if words.blocks(text)})

    def row(self, key: str) -> AttackRow | None:
        return next((row for row in self.rows if row.key == key), None)

    def rename(self, name: str) -> None:
        self.values["name"] = name
        self.changed()

    def dress(self, look: Look) -> None:
        self.look = look
        self.changed()

    def offer_look(self, look: Look) -> None:
        """Takes the look that comes with another build, unless the player has chosen or saved one."""
        if not self.look or (self.look.to_text() == self.given_look and not self.draft_id):
            self.dress(look)
            self.given_look = look.to_text()

    def set_level(self, values: dict[str, str], key: str, level: int) -> None:
        """`values` is the sheet's own, or one of its attacks'."""
        if values[key] != str(level):
            values[key] = str(level)
            self.changed()

    def _fingerprint(self) -> str:
        contents = self.values, list(self.attacks.values()), self.look and self.look.to_text(), self.is_tied
        return sha256(json.dumps(contents).encode()).hexdigest()[:16]

    def changed(self) -> None:
        """Drops all that was worked out from the old values."""
        for name in ("review", "cost", "errors", "fields", "rows"):
            self.__dict__.pop(name, None)


def _spent_beside_health(build: Build) -> int:
    return points(build) - build.health * HEALTH.price


def _share_their_levels(build: Build) -> bool:
    return len(build.attacks) > 1 and len({(each.speed, each.accuracy, each.power) for each in build.attacks}) == 1


def as_typed(data: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, str]:
    # JSON can spell half a surrogate pair, which no page can hold.
    return {key: "" if data.get(key) is None else str(data[key]).encode(errors="replace").decode() for key in keys}
