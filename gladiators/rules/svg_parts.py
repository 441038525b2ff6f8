"""The pieces that a portrait and a whole figure share, as SVG. The head's middle is at (60, 58).

No text of the player's goes into a drawing.
"""

from colorsys import hls_to_rgb
from math import cos, pi, sin

from gladiators.rules.build import ARMOR_TRAIT, AttackType, Build
from gladiators.rules.looks import CRESTS, EYES, HEADS, HELMETS, MOUTHS, SKINS, Look

INK = "#1b1420"
STEEL = "#cfd5e0"
TYPE_COLORS = {AttackType.MATTER: "#ff9a3c", AttackType.ENERGY: "#35e0e8", AttackType.PSI: "#dd8bff"}


def svg(view_box: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" aria-hidden="true" stroke="{INK}" '
        f'stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round">{"".join(parts)}</svg>'
    )


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def color(degrees: float, lightness: float, saturation: float) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in hls_to_rgb(degrees / 360, lightness, saturation))


def suit_color(look: Look) -> str:
    return color(look.suit, 0.48, 0.75)


def trim_color(look: Look) -> str:
    return color(look.trim, 0.66, 0.9)


def around(turn: float, radius: float) -> str:
    return f"{60 + radius * sin(2 * pi * turn):.0f} {58 - radius * cos(2 * pi * turn):.0f}"


def bulk(build: Build) -> int:
    """Returns how broad its Health makes it, from 0 to 32."""
    return min(build.health, 400) * 32 // 400


def skull(look: Look) -> list[str]:
    return [
        shape(CRESTS[look.crest], trim_color(look)),
        shape(HEADS[look.head], SKINS[look.skin]),
        shape(HELMETS[look.helmet], suit_color(look)),
    ]


def features(look: Look) -> list[str]:
    return [shape(EYES[look.eyes], "#fffbe8"), shape(MOUTHS[look.mouth], "#fff")]


def auras(build: Build) -> list[str]:
    """Matter is blocky, energy is spiked and psi ripples, so that they differ by more than color."""
    types = [each for each in AttackType if any(attack.attack_type is each for attack in build.attacks)]
    found = []
    for index, attack_type in enumerate(types):
        radius = 41 + 8 * (len(types) - 1 - index)
        if attack_type is AttackType.PSI:
            outline = f"M{around(0, radius - 3)}" + "".join(
                f"A9 9 0 0 1 {around(n / 14, radius - 3)}" for n in range(1, 15)
            )
        else:
            corners, dip = (7, 0) if attack_type is AttackType.MATTER else (24, 11)
            outline = "M" + " ".join(around(n / corners, radius + 3 - dip * (n % 2)) for n in range(corners))
        found.append(shape(outline + "z", TYPE_COLORS[attack_type]))
    return found


def plate(build: Build, attack_type: AttackType, x: int, y: int) -> list[str]:
    """Draws a plate in its type's color, larger for more of that armor. Without that armor there is none."""
    level = build.level(ARMOR_TRAIT[attack_type])
    size = 5 + min(level, 36) // 3
    dome = shape(f"M{x - size} {y}a{size} {size} 0 0 1 {2 * size} 0z", STEEL)
    return [dome, shape(f"M{x - size} {y}h{2 * size}v4h{-2 * size}z", TYPE_COLORS[attack_type])] if level else []
