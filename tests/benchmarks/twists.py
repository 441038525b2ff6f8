"""How good each twist's ready-made builds are: their chances against builds that the house searches for under it."""

from statistics import fmean

from arena_site.contests.rules.days import house_entry
from combat.rules.odds import exact_odds
from gladiators.rules.twist_fitting import starters_for
from gladiators.rules.twists import TWISTS

OPPONENTS = 12


def main():
    for twist in TWISTS.values():
        house = [house_entry(twist, "a benchmark", number) for number in range(OPPONENTS)]
        styles = starters_for(twist)
        chances = [fmean(exact_odds(each.build, other, bout=True).first for other in house) for each in styles]
        print(f"{twist.key:18} mean {fmean(chances):4.0%}, worst {min(chances):4.0%}, best {max(chances):4.0%}")


if __name__ == "__main__":
    main()
