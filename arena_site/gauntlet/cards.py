"""The three cards of an offer, as they are shown before a choice and after its fight."""

from dataclasses import dataclass
from random import Random

from django.utils.translation import gettext as _

from arena_site.accounts.blocking import WordFilter
from arena_site.gauntlet.rules import wording
from arena_site.gauntlet.rules.appearance import dressed
from arena_site.gauntlet.rules.gifts import LEVELS, Gift, Offer, Runner
from gladiators.blocked_words import renamed_if_blocked
from gladiators.rules.build import HEALTH, TRAITS, Build


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Card:
    choice: int
    gift: Gift
    before: Runner
    after: Runner

    @property
    def name(self) -> str:
        return wording.name_of(self.gift)

    @property
    def effect(self) -> str:
        return wording.effect_of(self.gift)

    @property
    def refusal(self) -> str:
        return wording.refusal_for(self.after.obstacle) if self.after.obstacle else ""

    @property
    def changes(self) -> list[Change]:
        """Lists all that it changes but Health, which every card gives."""
        before, after = self.before, self.after
        changes = [
            Change(TRAITS[key].label, before.level(key), after.level(key)) for key in LEVELS.get(self.gift.key, {})
        ]
        changes.append(Change(_("Attacks"), len(before.build.attacks), len(after.build.attacks)))
        changes.append(Change(_("Luck dice"), before.luck, after.luck))
        return [each for each in changes if each.before != each.after]

    @property
    def health(self) -> Change:
        return Change(HEALTH.label, self.before.build.health, self.after.build.health)

    @property
    def traits_raised(self) -> list[str]:
        return [key for key, gain in LEVELS.get(self.gift.key, {}).items() if gain > 0]

    @property
    def picture(self) -> Build:
        return dressed(self.after.build)


def cards_for(runner: Runner, offer: Offer) -> list[Card]:
    return [Card(choice, gift, runner, runner.given(gift)) for choice, gift in enumerate(offer)]


def as_shown(build: Build, words: WordFilter) -> Build:
    """Gives a runner or a ghost its look, and names that the arena allows."""
    return renamed_if_blocked(dressed(build), words, Random(build.name))
