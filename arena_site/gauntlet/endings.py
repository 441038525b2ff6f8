"""How a finished run went, in the sentences of its last page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from arena_site.common.tags import percent, rating
from arena_site.gauntlet.models import Run
from arena_site.gauntlet.rules import scores
from arena_site.gauntlet.rules.tracks import FIGHTS
from arena_site.gauntlet.rules.wording import name_of

_NOTICEABLE_LUCK = 0.5


@dataclass(frozen=True, slots=True)
class Ending:
    run: Run

    @property
    def wins(self) -> int:
        return scores.wins_in(self.run.fights)

    @property
    def expected_wins(self) -> float:
        return scores.expected_wins_in(self.run.fights)

    @property
    def luck(self) -> str:
        luck = self.wins - round(self.expected_wins, 1)
        values = {"expected": rating(self.expected_wins), "gap": rating(abs(luck))}
        if luck >= _NOTICEABLE_LUCK:
            return _("Your chances add up to %(expected)s expected wins, so luck gave you %(gap)s more.") % values
        if luck <= -_NOTICEABLE_LUCK:
            return _("Your chances add up to %(expected)s expected wins, so bad luck cost you %(gap)s.") % values
        return _("Your chances add up to %(expected)s expected wins, so luck played little part.") % values

    @property
    def against_par(self) -> str:
        """A practice run has no par."""
        if not self.run.gauntlet:
            return ""
        expected, par = self.expected_wins, self.run.gauntlet.par
        gap = abs(round(expected, 1) - round(par, 1))  # It must be the difference of the two figures that are shown.
        values, is_close = {"par": rating(par), "gap": rating(gap)}, not gap
        if scores.beats_par(expected, par):
            return (
                _("You beat par, %(par)s, by a hair.") if is_close else _("You beat par, %(par)s, by %(gap)s.")
            ) % values
        return (
            _("You are level with par, %(par)s.") if is_close else _("You are %(gap)s short of par, %(par)s.")
        ) % values

    @property
    def key_fight(self) -> int:
        return scores.step_that_mattered_most(self.run.fights) + 1

    @property
    def key_choice(self) -> str:
        fight, offer = self.run.fights[self.key_fight - 1], self.run.track.offers[self.key_fight - 1]
        other, others_chance = scores.best_alternative(fight) or (fight.choice, fight.chance)
        sentence = _(
            "The choice that mattered most was in fight %(number)s, where %(gift)s gave you a chance of %(chance)s, "
            "and %(other)s would have given %(others_chance)s."
        )
        gifts = {"gift": name_of(offer[fight.choice]), "other": name_of(offer[other])}
        return sentence % {
            "number": self.key_fight,
            "chance": percent(fight.chance),
            "others_chance": percent(others_chance),
            **gifts,
        }

    @property
    def line_to_share(self) -> str:
        run, fights = self.run, self.run.public_fights
        values = {"squares": scores.squares(fights), "wins": scores.wins_in(fights), "fights": FIGHTS}
        if not (run.gauntlet and run.counted):
            return _("The Arena, a practice run: %(squares)s %(wins)s of %(fights)s.") % values
        sentence = _("The Arena, gauntlet %(number)s: %(squares)s %(wins)s of %(fights)s.")
        return sentence % {"number": run.gauntlet.pk, **values}
