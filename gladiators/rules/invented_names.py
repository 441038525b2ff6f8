"""Names made up for the house, and for players who want a suggestion."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from random import Random

from gladiators.rules.build import Attack, AttackClass, AttackType, Build
from gladiators.rules.names import LONGEST_NAME, folded


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


_RANKS = _words(
    "Captain, Doctor, Madame, Baron, Sister, Old Man, Kid, Professor, Duchess, Sergeant, Auntie, Saint, Deacon, "
    "Countess, Admiral, Little, Mister, Judge, Dame, Brother, Chef, Marshal, Granny, Viscount"
)
_SURNAMES = _words(
    "Anvil, Calamity, Vesper, Thunderclap, Marrow, Quicksilver, Havoc, Nettle, Obsidian, Paradox, Rhubarb, Tungsten, "
    "Wildfire, Zenith, Gallows, Hex, Juniper, Kilowatt, Landslide, Meridian, Nocturne, Overdrive, Pumice, Riptide, "
    "Sawdust, Tantrum, Umbra, Vertigo, Whiplash, Brimstone, Cobalt, Dynamo, Eclipse, Flint, Gristle, Hailstone"
)
_GIVEN_NAMES = _words(
    "Agrippa, Bruna, Cassius, Dagny, Enzo, Fulvia, Gorm, Hilde, Ignatius, Jocasta, Kenji, Livia, Magnus, Nkechi, "
    "Octavia, Pilar, Quintus, Ragna, Soraya, Tiberius, Ulla, Varro, Wren, Xiomara, Yusuf, Zenobia"
)
_EPITHETS = _words(
    "Unpaid, Inevitable, Damp, Twice-Buried, Polite, Unblinking, Loud, Overdue, Magnificent, Uninvited, Patient, "
    "Molten, Sleepless, Unlicensed, Colossal, Peckish, Radiant, Unsinkable, Lopsided, Merciless, Punctual, Feral"
)
_MANNERS = {
    AttackClass.PHYSICAL: _words(
        "Flying, Overhand, Spinning, Point-Blank, Rolling, Backhand, Falling, Double, Galloping, Left-Handed, "
        "Ten-Ton, Runaway, Rising, Sidelong, Midnight, Homemade, Industrial, Farewell"
    ),
    AttackClass.MENTAL: _words(
        "Imaginary, Nagging, Whispered, Half-Remembered, Hypothetical, Creeping, Unspoken, Lingering, Recurring, "
        "Existential, Borrowed, Uninvited, Subliminal, Dreamt, Sarcastic, Sudden, Forbidden, Secondhand"
    ),
}
_WEAPONS = {
    AttackType.MATTER: _words(
        "Anvil, Avalanche, Haymaker, Piano, Cobblestone, Wrecking Ball, Harpoon, Sandstorm, Girder, Millstone, "
        "Meteorite, Piledriver, Cannonball, Doorknob, Glacier, Tombstone"
    ),
    AttackType.ENERGY: _words(
        "Thunderbolt, Sunburn, Supernova, Short Circuit, Firework, Heat Wave, Aurora, Blowtorch, Solar Flare, "
        "Power Surge, Gamma Burst, Bonfire, Comet, Live Wire, Afterglow, Flashbulb"
    ),
    AttackType.PSI: _words(
        "Migraine, Deja Vu, Regret, Nightmare, Earworm, Stage Fright, Guilt Trip, Vertigo, Riddle, Brain Freeze, "
        "Bad Omen, Lullaby, Cold Sweat, Doubt, Daydream, Grudge"
    ),
}


def gladiator_name(rng: Random) -> str:
    if rng.random() < 0.6:
        return f"{rng.choice(_RANKS)} {rng.choice(_SURNAMES)}"
    return f"{rng.choice(_GIVEN_NAMES)} the {rng.choice(_EPITHETS)}"


def unused_gladiator_name(rng: Random, taken: Collection[str]) -> str:
    # Names need not be unique, so a few tries are enough.
    tries = [gladiator_name(rng) for _ in range(8)]
    return next((name for name in tries if name not in taken), tries[0])


def attack_name(rng: Random, attack_class: AttackClass, attack_type: AttackType, taken: Collection[str] = ()) -> str:
    """Makes up a name that is not among `taken`. Each kind has more names than a build can have attacks."""
    used = {folded(name) for name in taken}
    while True:
        name = f"{rng.choice(_MANNERS[attack_class])} {rng.choice(_WEAPONS[attack_type])}"
        if folded(name) not in used:
            return name


def with_invented_names(build: Build, rng: Random, taken: Collection[str] = ()) -> Build:
    attacks: list[Attack] = []
    for attack in build.attacks:
        name = attack_name(rng, attack.attack_class, attack.attack_type, [each.name for each in attacks])
        attacks.append(replace(attack, name=name))
    return replace(build, name=unused_gladiator_name(rng, taken), attacks=tuple(attacks))


def sequel_name(name: str, taken: Collection[str]) -> str:
    """After Anvil comes Anvil 2, and then Anvil 3."""
    stem, used = re.sub(r" [0-9]{1,3}$", "", name), {folded(each) for each in taken}
    sequels = (f"{stem[: LONGEST_NAME - len(str(number)) - 1].rstrip()} {number}" for number in count(2))
    return next(each for each in sequels if folded(each) not in used)
