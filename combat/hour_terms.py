"""An hour's terms: the version of the rules, the limit on battles and the time of fight night."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings

from combat.models import Hour
from combat.rules.career import When
from combat.rules.nights import USUAL_HOUR, Nights
from combat.rules.versions import LATEST, Rules, rules_numbered


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules
    battles_per_hour: int
    night_setting: int

    def when_after(self, hour: Hour) -> When:
        """Returns the time of the hour that follows this one at once."""
        length = timedelta(seconds=hour.seconds)
        night = Nights(self.night_setting, length).first_after(hour.starts_at)
        return When(hour.elapsed + 1, hour.when.month, self.rules.fight_nights and night <= hour.starts_at + length)


def terms_after(last: Hour | None) -> Terms:
    """An arena keeps its version until the operator names another, so an upgrade never changes the game."""
    if settings.ARENA_RULES:
        rules = rules_numbered(settings.ARENA_RULES)
    elif last:
        rules = last.rules
    else:
        rules = LATEST
    return Terms(rules, settings.ARENA_BATTLES_PER_HOUR, settings.ARENA_FIGHT_NIGHT)


def terms_assumed_by(hour: Hour) -> Terms:
    """Returns the terms that an hour's close made its forecasts under, whatever the settings are now."""
    rules = rules_numbered(hour.next_rules_version or hour.rules_version)
    night_setting = USUAL_HOUR if hour.next_night_setting is None else hour.next_night_setting
    return Terms(rules, hour.next_battles_per_hour or hour.battles_per_hour, night_setting)
