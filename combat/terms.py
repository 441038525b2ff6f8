"""What the hours to come will be played under."""

from dataclasses import dataclass

from django.conf import settings

from combat.models import Hour
from combat.rules.versions import LATEST, Rules, rules_numbered


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules
    battles_per_hour: int


def terms_after(last: Hour | None) -> Terms:
    """An arena keeps its version until the operator names another, so an upgrade never changes the game."""
    if settings.ARENA_RULES:
        return Terms(rules_numbered(settings.ARENA_RULES), settings.ARENA_BATTLES_PER_HOUR)
    return Terms(last.rules if last else LATEST, settings.ARENA_BATTLES_PER_HOUR)


def terms_assumed_by(hour: Hour) -> Terms:
    """Those that its close forecast under, whatever the settings are now."""
    rules = rules_numbered(hour.next_rules_version or hour.rules_version)
    return Terms(rules, hour.next_battles_per_hour or hour.battles_per_hour)
