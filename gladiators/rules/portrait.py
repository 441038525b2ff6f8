"""Draws a bust: bulk from Health, plating from armor, aura from attack types, and the rest from the build's look."""

from gladiators.rules import svg_parts
from gladiators.rules.build import AttackType, Build
from gladiators.rules.looks import CRESTS, EMBLEMS, EYES, HEADS, HELMETS, MOUTHS, SKINS
from gladiators.rules.svg_parts import around, color, shape


def portrait_svg(build: Build) -> str:
    look, half = build.look, 24 + svg_parts.bulk(build)
    parts = [
        f'<path d="M0 0h120v120H0z" fill="{color(look.backdrop, 0.3, 0.6)}" stroke="none"/>',
        f'<path d="{_rays(6 + look.rays)}" fill="{color(look.backdrop, 0.39, 0.65)}" stroke="none"/>',
        *svg_parts.auras(build),
        shape(f"M{60 - half} 124q-2-36 {half - 12} -40h24q{half - 10} 4 {half - 12} 40z", svg_parts.suit_color(look)),
        shape(f"M{60 - half // 3} 70v16q{half // 3} 12 {half // 3 * 2} 0V70z", SKINS[look.skin]),
        *_plating(build, half),
        shape(EMBLEMS[look.emblem], svg_parts.trim_color(look)),
        *svg_parts.skull(look),
        *svg_parts.features(look),
    ]
    return svg_parts.svg("0 0 120 120", parts)


def _rays(count: int) -> str:
    return "".join(f"M60 58L{around(n / count, 110)} {around((n + 0.5) / count, 110)}z" for n in range(count))


def _plating(build: Build, half: int) -> list[str]:
    plates: list[str] = []
    for index, attack_type in enumerate(AttackType):
        for side in (-1, 1):
            plates[:0] = svg_parts.plate(build, attack_type, 60 + side * (half - 12 + 5 * index), 97 + 10 * index)
    return plates


def swatch_svgs(part: str) -> list[str]:
    """A small picture of each choice for one part of a look."""
    head = shape(HEADS[0], SKINS[0])
    choices = {
        "skin": ("30 24 60 60", [shape(HEADS[0], skin) for skin in SKINS]),
        "head": ("28 23 64 64", [shape(each, SKINS[0]) for each in HEADS]),
        "crest": ("16 0 88 88", [shape(each, "#ffc927") + head for each in CRESTS]),
        "helmet": ("28 21 64 64", [head + shape(each, "#d92b2b") for each in HELMETS]),
        "eyes": ("38 33 44 44", [shape(each, "#fff") for each in EYES]),
        "mouth": ("45 56 30 30", [shape(each, "#fff") for each in MOUTHS]),
        "emblem": ("44 90 32 32", [shape(each, "#ffc927") for each in EMBLEMS]),
    }
    view_box, pictures = choices[part]
    return [svg_parts.svg(view_box, [picture]) for picture in pictures]
