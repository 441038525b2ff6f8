"""How a finished run went, in the sentences of its last page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from arena_site.common.tags import percent, rating
from arena_site.gauntlet.models import Run
from arena_site.gauntlet.rules import scores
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
            return _("Your choices were worth %(expected)s expected wins, and luck gave you %(gap)s more.") % values
        if luck <= -_NOTICEABLE_LUCK:
            return _("Your choices were worth %(expected)s expected wins, and bad luck cost you %(gap)s.") % values
        return _("Your choices were worth %(expected)s expected wins, and luck played little part.") % values

    @property
    def against_par(self) -> str:
        """Par is for a run whose ten fights all counted."""
        if not (self.run.gauntlet and self.run.finished_at):
            return ""
        expected, par = self.expected_wins, self.run.gauntlet.par
        gap = abs(round(expected, 1) - round(par, 1))  # It must be the difference of the two figures that are shown.
        values, is_close = {"par": rating(par), "gap": rating(gap)}, not gap
        if scores.beats_par(expected, par):
            return (
                _("Par is %(par)s, and your choices beat it by a hair.")
                if is_close
                else _("Par is %(par)s, and your choices beat it by %(gap)s.")
            ) % values
        return (
            _("Par is %(par)s, and your choices match it.")
            if is_close
            else _("Par is %(par)s, so your choices fell %(gap)s short.")
        ) % values

    @property
    def parting_from_par(self) -> str:
        """Says where the run first left par's way, since every later chance depends on that too."""
        gauntlet = self.run.gauntlet
        for step, (own, pars) in enumerate(
            zip(self.run.choices, gauntlet.par_choices if gauntlet else (), strict=False)
        ):
            if own != pars:
                sentence = _("You first left that path in fight %(number)s, where par took %(gift)s.")
                return sentence % {"number": step + 1, "gift": name_of(self.run.track.offers[step][pars])}
        return ""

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
        values = {"squares": scores.squares(fights), "wins": scores.wins_in(fights), "fights": len(fights)}
        if not run.gauntlet:
            return _("The Arena, a practice run: %(squares)s %(wins)s of %(fights)s.") % values
        sentence = _("The Arena, gauntlet %(number)s: %(squares)s %(wins)s of %(fights)s.")
        return sentence % {"number": run.gauntlet.pk, **values}
