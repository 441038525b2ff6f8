"""Draws a whole gladiator, facing right, as a puppet. `figure.css` poses it by turning its joints."""

from gladiators.rules import svg_parts
from gladiators.rules.build import AttackType, Build
from gladiators.rules.looks import EMBLEMS, SKINS
from gladiators.rules.svg_parts import color, shape

_HIPS = 60, 140
_NECK = 60, 84
_UPPER_ARM, _FOREARM, _THIGH, _SHIN = 25, 24, 25, 24

_WINCE = shape("M44 50l11 5-11 5M76 50l-11 5 11 5", "none") + shape("M53 73a7 6 0 1 0 14 0 7 6 0 1 0-14 0", "#7a1420")
_OUT_COLD = shape("M45 50l10 10m0-10-10 10M65 50l10 10m0-10-10 10M52 73q4-4 8 0t8 0", "none")
_SWEAT = shape("M31 44q-7 11 0 12 7-1 0-12zM23 60q-5 8 0 9 5-1 0-9z", "#bfe9ff")


def figure_svg(build: Build) -> str:
    look, bulk = build.look, svg_parts.bulk(build)
    chest, waist, girth = 17 + bulk * 2 // 3, 11 + bulk // 2, 10 + bulk // 4
    face = _group("calm", *svg_parts.features(look)), _group("wince", _WINCE), _group("out-cold", _OUT_COLD)
    head = [*svg_parts.skull(look), *face, _group("sweat", _SWEAT)]
    cape = shape(f"M{60 - chest} 88q-12 40-26 78l18-5 12 9 14-8 22 4V88z", color(look.trim, 0.4, 0.7))
    behind = _pivot("trunk", _HIPS, _pivot("aura", (60, 58), *svg_parts.auras(build)), _pivot("cape", _NECK, cape))
    trunk = [
        _arm(build, "lead", 60 + chest - 3, girth),
        shape(
            f"M{60 - chest} 98q0-14 14-14H{46 + chest}q14 0 14 14L{60 + waist} 146H{60 - waist}z",
            svg_parts.suit_color(look),
        ),
        shape(f"M{58 - waist} 134h{2 * waist + 4}v9H{58 - waist}z", svg_parts.trim_color(look)),
        f'<g transform="translate(3 2)">{shape(EMBLEMS[look.emblem], svg_parts.trim_color(look))}</g>',
        _pivot("head", _NECK, *head),
        _arm(build, "rear", 60 - chest + 3, girth),
    ]
    legs = _leg(build, "lead", 60 + waist // 2, girth + 2), _leg(build, "rear", 60 - waist // 2, girth + 2)
    return svg_parts.svg("-20 0 160 200", [_pivot("body", (60, 196), behind, *legs, _pivot("trunk", _HIPS, *trunk))])


def _arm(build: Build, side: str, x: int, girth: int) -> str:
    """An arm wears a plate for each armor: two at the shoulder and one on the forearm."""
    look, fist = build.look, 7 + girth // 3
    forearm = [
        _limb(_FOREARM, girth, SKINS[look.skin]),
        *svg_parts.plate(build, AttackType.PSI, 0, 12),
        f'<circle cy="{_FOREARM + 3}" r="{fist}" fill="{svg_parts.trim_color(look)}"/>',
    ]
    arm = [
        _limb(_UPPER_ARM, girth + 2, svg_parts.suit_color(look)),
        _joint(f"{side}-elbow", 0, _UPPER_ARM, *forearm),
        *svg_parts.plate(build, AttackType.ENERGY, 0, 10),
        *svg_parts.plate(build, AttackType.MATTER, 0, 1),
    ]
    return _joint(f"{side}-shoulder", x, 97, *arm)


def _leg(build: Build, side: str, x: int, girth: int) -> str:
    look, half = build.look, girth // 2 + 1
    tights = color(look.suit, 0.34, 0.7)
    boot = shape(f"M{-half} 10h{2 * half}v10q12 1 12 10H{-half}z", svg_parts.trim_color(look))
    shin = _joint(f"{side}-knee", 0, _THIGH, _limb(_SHIN - 6, girth - 1, tights), boot)
    return _joint(f"{side}-hip", x, 144, _limb(_THIGH, girth + 2, tights), shin)


def _limb(length: int, girth: int, fill: str) -> str:
    """Draws a limb that hangs down from its joint."""
    half = girth / 2
    return f'<rect x="{-half}" y="{-half}" width="{girth}" height="{length + girth}" rx="{half}" fill="{fill}"/>'


def _group(name: str, *parts: str) -> str:
    return f'<g class="{name}">{"".join(parts)}</g>'


def _joint(name: str, x: int, y: int, *parts: str) -> str:
    """Groups parts whose coordinates start at the joint."""
    return f'<g transform="translate({x} {y})">{_group(name, *parts)}</g>'


def _pivot(name: str, at: tuple[int, int], *parts: str) -> str:
    """Groups parts that are drawn in their final places, so that they turn about `at`."""
    x, y = at
    return _joint(name, x, y, f'<g transform="translate({-x} {-y})">{"".join(parts)}</g>')
