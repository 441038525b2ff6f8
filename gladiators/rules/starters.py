"""Ready-made builds for a newcomer to start from."""

from dataclasses import dataclass

from gladiators.rules.build import Attack, AttackClass, AttackType, Build
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

_PHYSICAL, _MENTAL = AttackClass.PHYSICAL, AttackClass.MENTAL
_MATTER, _ENERGY, _PSI = AttackType.MATTER, AttackType.ENERGY, AttackType.PSI


@dataclass(frozen=True, slots=True)
class Starter:
    key: str
    english_label: str
    english_summary: str
    build: Build

    @property
    def label(self) -> str:
        return _(self.english_label)

    @property
    def summary(self) -> str:
        return _(self.english_summary)


STARTERS = (
    Starter(
        "all-rounder",
        gettext_noop("All-rounder"),
        gettext_noop("A bit of everything."),
        Build(
            "Captain Evenhand",
            (
                Attack("Fair Warning", _PHYSICAL, _MATTER, speed=4, accuracy=12, power=41),
                Attack("Second Opinion", _MENTAL, _ENERGY, speed=4, accuracy=12, power=41),
            ),
            defense=11,
            defiance=11,
            toughness=9,
            resistance=9,
            willpower=9,
            health=222,
            regeneration=4,
        ),
    ),
    Starter(
        "heavy-hitter",
        gettext_noop("Heavy hitter"),
        gettext_noop("Slow, but one or two blows can end the fight."),
        Build(
            "Madam Avalanche",
            (
                Attack("Closing Argument", _PHYSICAL, _MATTER, speed=3, accuracy=12, power=62),
                Attack("Crushing Guilt", _MENTAL, _PSI, speed=3, accuracy=12, power=62),
            ),
            defense=6,
            defiance=6,
            toughness=8,
            resistance=8,
            willpower=8,
            health=194,
        ),
    ),
    Starter(
        "blur",
        gettext_noop("Blur"),
        gettext_noop("Strikes first and often, with thin defenses."),
        Build(
            "Quicksilver Kid",
            (
                Attack("Blink and Miss It", _PHYSICAL, _ENERGY, speed=8, accuracy=12, power=35),
                Attack("Racing Thoughts", _MENTAL, _PSI, speed=8, accuracy=12, power=35),
            ),
            defense=8,
            defiance=8,
            toughness=4,
            resistance=4,
            willpower=4,
            health=192,
        ),
    ),
    Starter(
        "fortress",
        gettext_noop("Fortress"),
        gettext_noop("Thick armor turns big hits into small ones."),
        Build(
            "Old Portcullis",
            (
                Attack("Drawbridge Drop", _PHYSICAL, _MATTER, speed=4, accuracy=9, power=39),
                Attack("Siege Mentality", _MENTAL, _PSI, speed=4, accuracy=9, power=39),
            ),
            defense=4,
            defiance=4,
            toughness=27,
            resistance=27,
            willpower=27,
            health=172,
            regeneration=8,
        ),
    ),
    Starter(
        "dancer",
        gettext_noop("Dancer"),
        gettext_noop("Dodges most shots, but feels the ones that land."),
        Build(
            "Mirage Marquise",
            (
                Attack("Cutting Remark", _MENTAL, _MATTER, speed=4, accuracy=9, power=37),
                Attack("Hot Step", _PHYSICAL, _ENERGY, speed=4, accuracy=9, power=37),
            ),
            defense=28,
            defiance=28,
            toughness=10,
            resistance=10,
            willpower=10,
            health=144,
            regeneration=6,
        ),
    ),
    Starter(
        "arsenal",
        gettext_noop("Arsenal"),
        gettext_noop("Many attacks, so one finds the weak spot."),
        Build(
            "Professor Plethora",
            (
                Attack("Kitchen Sink", _PHYSICAL, _MATTER, speed=4, accuracy=8, power=27),
                Attack("Live Wire", _PHYSICAL, _ENERGY, speed=4, accuracy=8, power=27),
                Attack("Nerve Pinch", _PHYSICAL, _PSI, speed=4, accuracy=8, power=27),
                Attack("Brainstorm", _MENTAL, _ENERGY, speed=4, accuracy=8, power=27),
                Attack("Nagging Doubt", _MENTAL, _PSI, speed=4, accuracy=8, power=27),
            ),
            defense=8,
            defiance=8,
            toughness=13,
            resistance=13,
            willpower=13,
            health=157,
            regeneration=6,
        ),
    ),
    Starter(
        "survivor",
        gettext_noop("Survivor"),
        gettext_noop("Heals every round, and outlasts light hitters."),
        Build(
            "Granny Hydra",
            (
                Attack("Bite Back", _PHYSICAL, _PSI, speed=3, accuracy=11, power=39),
                Attack("Withering Look", _MENTAL, _ENERGY, speed=3, accuracy=11, power=39),
            ),
            defense=10,
            defiance=10,
            toughness=12,
            resistance=12,
            willpower=12,
            health=177,
            regeneration=42,
        ),
    ),
)
