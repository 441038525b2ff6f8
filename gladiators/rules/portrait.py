"""Draws a gladiator as SVG: bulk from Health, plating from armor, aura from attack types, and the rest from its name.

No text of the player's goes into the drawing.
"""

from colorsys import hls_to_rgb
from hashlib import blake2b
from math import cos, pi, sin

from gladiators.rules.build import ARMOR_TRAIT, AttackType, Build

_INK = "#1b1420"
_AURAS = {AttackType.MATTER: "#ff9a3c", AttackType.ENERGY: "#35e0e8", AttackType.PSI: "#dd8bff"}
_SKINS = ("#f6cfa8", "#e0a370", "#b4744a", "#7a4a2e", "#9fd68a", "#a9c4ef", "#d8d3dd", "#ef9a9a")
_HEADS = (
    "M40 50a20 22 0 0 1 40 0v12a20 20 0 0 1-40 0z",
    "M39 36q0-7 7-7h28q7 0 7 7v34l-8 11H47l-8-11z",
    "M39 48a21 20 0 0 1 42 0q0 22-21 36-21-14-21-36z",
    "M44 38q16-18 32 0l8 28q0 16-24 16T36 66z",
)
_CRESTS = (
    "M52 34 46 9q14-9 28 0l-6 25z",
    "M44 42Q22 38 24 12q8 16 24 18zM76 42q22-4 20-30-8 16-24 18z",
    "M41 38 38 14l12 10 10-16 10 16 12-10-3 24z",
    "M42 50 18 38l8-3-9-11 11 1-3-11 21 20zM78 50l24-12-8-3 9-11-11 1 3-11-21 20z",
    "M42 38q-6-16 6-24 0 8 6 9-2-14 10-19-2 12 6 16 4-2 4-8 12 12 4 26z",
    "M58 32V18a6 6 0 1 1 4 0v14z",
    "M43 42a12 12 0 1 1 9-11zM77 42a12 12 0 1 0-9-11z",
    "M46 34 60 4l14 30z",
)
_HELMETS = (
    "M37 48a23 23 0 0 1 46 0l-23-4z",
    "M37 50a23 24 0 0 1 46 0v24l-11 6V46H64v17h-8V46H48v34l-11-6z",
    "M37 38h46v8H37z",
    "M37 49a23 23 0 0 1 46 0v13l-23-3-23 3z",
    "M36 68V48a24 23 0 0 1 48 0v20l-7-4V43L60 50 43 43v21z",
)
_EYES = (
    "M44 51l13 4-2 5h-9zM76 51l-13 4 2 5h9z",
    "M42 51h36v8H42z",
    "M45 55a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0M64 55a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0",
    "M48 55q12-14 24 0-12 12-24 0z",
    "M43 50h14v9H46zM63 50h14l-3 9H63z",
)
_MOUTHS = (
    "M52 72q8-5 16 0",
    "M51 68h18v6H51zM57 68v6M63 68v6",
    "M51 68q9 11 18 0z",
    "M52 69l4 6 4-6 4 6 4-6z",
    "M53 72l14-3",
)
_EMBLEMS = (
    "M60 95l3 7 8 1-6 5 2 8-7-4-7 4 2-8-6-5 8-1z",
    "M63 94l-10 13h6l-2 10 10-14h-6z",
    "M60 95l9 10-9 11-9-11z",
    "M52 105a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
    "M50 98l10 7 10-7v8l-10 8-10-8z",
)


def portrait_svg(build: Build) -> str:
    # Names alone pick the face, so it stays the same while levels are tried out.
    genes = blake2b(repr([build.name, *(each.name for each in build.attacks[:3])]).encode(), digest_size=12).digest()

    def pick(options: tuple[str, ...], gene: int) -> str:
        return options[genes[gene] % len(options)]

    hue = genes[0] / 256
    suit, trim = _color(hue + 0.35 + genes[1] / 850, 0.48, 0.75), _color(hue + 0.5 + genes[2] / 512, 0.66, 0.9)
    half = 24 + min(build.health, 400) * 32 // 400
    parts = [
        f'<path d="M0 0h120v120H0z" fill="{_color(hue, 0.3, 0.6)}" stroke="none"/>',
        f'<path d="{_rays(6 + genes[3] % 5)}" fill="{_color(hue, 0.39, 0.65)}" stroke="none"/>',
        *_auras(build),
        _shape(f"M{60 - half} 124q-2-36 {half - 12} -40h24q{half - 10} 4 {half - 12} 40z", suit),
        _shape(f"M{60 - half // 3} 70v16q{half // 3} 12 {half // 3 * 2} 0V70z", pick(_SKINS, 4)),
        *_plating(build, half),
        _shape(pick(_EMBLEMS, 5), trim),
        _shape(pick(_CRESTS, 6), trim),
        _shape(pick(_HEADS, 7), pick(_SKINS, 4)),
        _shape(pick(_HELMETS, 8), suit),
        _shape(pick(_EYES, 9), "#fffbe8"),
        _shape(pick(_MOUTHS, 10), "#fff"),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 120" aria-hidden="true" stroke="{_INK}" '
        f'stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round">{"".join(parts)}</svg>'
    )


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def _color(hue: float, lightness: float, saturation: float) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in hls_to_rgb(hue % 1, lightness, saturation))


def _around(turn: float, radius: float) -> str:
    return f"{60 + radius * sin(2 * pi * turn):.0f} {58 - radius * cos(2 * pi * turn):.0f}"


def _rays(count: int) -> str:
    return "".join(f"M60 58L{_around(n / count, 110)} {_around((n + 0.5) / count, 110)}z" for n in range(count))


def _auras(build: Build) -> list[str]:
    """Matter is blocky, energy is spiked and psi ripples, so that they differ by more than color."""
    types = [each for each in AttackType if any(attack.attack_type is each for attack in build.attacks)]
    auras = []
    for index, attack_type in enumerate(types):
        radius = 41 + 8 * (len(types) - 1 - index)
        if attack_type is AttackType.PSI:
            outline = f"M{_around(0, radius - 3)}" + "".join(
                f"A9 9 0 0 1 {_around(n / 14, radius - 3)}" for n in range(1, 15)
            )
        else:
            corners, dip = (7, 0) if attack_type is AttackType.MATTER else (24, 11)
            outline = "M" + " ".join(_around(n / corners, radius + 3 - dip * (n % 2)) for n in range(corners))
        auras.append(_shape(outline + "z", _AURAS[attack_type]))
    return auras


def _plating(build: Build, half: int) -> list[str]:
    """A plate on each shoulder for each armor bought, larger for more of it and edged in its type's color."""
    plates: list[str] = []
    for index, (attack_type, trait) in enumerate(ARMOR_TRAIT.items()):
        if level := build.level(trait):
            size = 5 + min(level, 36) // 3
            for side in (-1, 1):
                x, y = 60 + side * (half - 12 + 5 * index), 97 + 10 * index
                plates.insert(0, _shape(f"M{x - size} {y}a{size} {size} 0 0 1 {2 * size} 0z", "#cfd5e0"))
                plates.insert(1, _shape(f"M{x - size} {y}h{2 * size}v4h{-2 * size}z", _AURAS[attack_type]))
    return plates
