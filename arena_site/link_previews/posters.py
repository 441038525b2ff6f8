"""Draws the fight poster that a chat shows for a link."""

import unicodedata
from dataclasses import dataclass, field
from functools import cache, lru_cache
from io import BytesIO
from math import cos, radians, sin
from pathlib import Path

from django.contrib.staticfiles import finders
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont, ImageOps
from resvg_py import svg_to_bytes

from arena_site.common.text import one_line, searchable
from combat.rules.events import Result

WIDTH, HEIGHT = 1200, 630
RED, BLUE, TEAL = "#a3121a", "#17439a", "#00555d"
_INK, _GOLD, _CREAM = "#1b1420", "#ffc927", "#fff8e7"

_FACE = 280
_FACES_TOP = 150
_MARK, _MARKS_TOP = 56, 512
_MARK_COLORS = {Result.WIN: "#4cd964", Result.LOSS: "#c4161c", Result.DRAW: _GOLD, None: _CREAM}
_POSTERS_KEPT = 128
# The typefaces are in order of preference. As on the site, the digits are not Bangers'.
_TYPEFACES = ("barlow-condensed-digits", "bangers-latin", "bangers-latin-ext")
_IN_NO_TYPEFACE = "\U0010fffe"


@dataclass(frozen=True, slots=True)
class Picture:
    svg: str
    """It is empty for a build that is sealed, or a place that is vacant."""
    name: str
    note: str = ""
    is_framed: bool = True


@dataclass(frozen=True, slots=True)
class Poster:
    heading: str
    pictures: tuple[Picture, ...]
    """If there are exactly two, they are drawn as opponents."""
    color: str = RED
    marks: tuple[Result | None, ...] = ()
    """These are drawn as a row of squares, under a picture that has no note."""
    versus: str = field(default_factory=lambda: _("vs"))

    @property
    def texts(self) -> list[str]:
        return [self.heading, self.versus, *(text for each in self.pictures for text in (each.name, each.note))]

    @property
    def is_drawable(self) -> bool:
        """Whether the typefaces have all of its letters."""
        return all(drawable(text, "") for text in self.texts if text)


def drawable(text: str, otherwise: str) -> str:
    """Drops signs that the typefaces lack. If they lack a letter, the rest would mislead, so returns `otherwise`."""
    kept = ""
    for character in text:
        spelling = character if _typeface_of(character) else searchable(character)
        if all(map(_typeface_of, spelling)):
            kept += spelling
        elif unicodedata.category(character)[0] in "LN":
            return otherwise
    return one_line(kept) if any(map(str.isalnum, kept)) else otherwise


@lru_cache(_POSTERS_KEPT)
def draw_poster(poster: Poster) -> bytes:
    """Returns a PNG. It is cached by every word and picture on it, so a new name or language gets a new one."""
    is_a_fight = len(poster.pictures) == 2
    image = _background(poster.color, BLUE if is_a_fight else poster.color)
    pen = ImageDraw.Draw(image)
    _write(pen, poster.heading, WIDTH / 2, 105, WIDTH - 80, 84, _GOLD)
    room = WIDTH / len(poster.pictures)
    for index, picture in enumerate(poster.pictures):
        middle = room * (index + 0.5)
        face = _face(picture, is_mirrored=is_a_fight and index == 1)
        image.paste(face, (int(middle - _FACE / 2), _FACES_TOP), face)
        _write(pen, picture.name, middle, 500, room - 50, 64, _CREAM)
        _write(pen, picture.note, middle, 548, room - 50, 36, _GOLD)
    for index, mark in enumerate(poster.marks):
        left = (WIDTH - len(poster.marks) * _MARK) / 2 + index * _MARK
        pen.rectangle((left + 2, _MARKS_TOP + 2, left + _MARK - 2, _MARKS_TOP + _MARK - 2), _MARK_COLORS[mark], _INK, 4)
    if is_a_fight:
        pen.polygon([_around(600, 290, 15 * step, 70 if step % 2 else 98) for step in range(24)], _GOLD, _INK, 4)
        _write(pen, poster.versus, 598, 318, 200, 80, _CREAM)
    pen.rectangle((0, 575, WIDTH, HEIGHT), _INK)
    _write(pen, "The Arena", WIDTH / 2, 617, WIDTH, 40, _GOLD)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def asset(name: str) -> Path:
    return Path(str(finders.find(name)))


def _background(left: str, right: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), left)
    pen = ImageDraw.Draw(image, "RGBA")
    pen.polygon([(650, 0), (WIDTH, 0), (WIDTH, HEIGHT), (550, HEIGHT)], right)
    for angle in range(0, 360, 15):
        pen.polygon([(600, 290), *(_around(600, 290, angle + edge, WIDTH) for edge in (0, 8))], "#00000022")
    return image


def _around(x: float, y: float, degrees: float, radius: float) -> tuple[float, float]:
    return x + radius * cos(radians(degrees)), y + radius * sin(radians(degrees))


def _face(picture: Picture, is_mirrored: bool) -> Image.Image:
    if picture.svg:
        png = svg_to_bytes(picture.svg, width=_FACE, height=_FACE, skip_system_fonts=True)
        face = ImageOps.pad(Image.open(BytesIO(png)).convert("RGBA"), (_FACE, _FACE))
        face = ImageOps.mirror(face) if is_mirrored else face
    else:
        face = Image.new("RGBA", (_FACE, _FACE), "#3d3250")
        _write(ImageDraw.Draw(face), "?", _FACE / 2 - 10, 210, _FACE, 200, _CREAM)
    if picture.is_framed:
        ImageDraw.Draw(face).rectangle((0, 0, _FACE - 1, _FACE - 1), outline=_INK, width=8)
    return face


def _write(
    pen: ImageDraw.ImageDraw, text: str, middle: float, baseline: float, room: float, size: int, color: str
) -> None:
    """Writes centered text, smaller if it would not fit."""
    text = drawable(text, text)
    size = min(size, int(size * room / max(_length(text, size), 1)))
    x = middle - _length(text, size) / 2
    for letter in text:
        font = _font(_typeface_of(letter), size)
        pen.text((x + size / 16, baseline + size / 16), letter, _INK, font, "ls")
        pen.text((x, baseline), letter, color, font, "ls")
        x += _length(letter, size)


def _length(text: str, size: int) -> float:
    return sum(_font(_typeface_of(letter), size).getlength(letter) + size / 25 for letter in text)


@lru_cache(4096)
def _typeface_of(character: str) -> str:
    """Returns the first typeface that has this character, or "" if each would draw its box for a missing one."""

    def shape(text: str, typeface: str) -> bytes:
        image = Image.new("L", (64, 64))
        ImageDraw.Draw(image).text((8, 8), text, 255, _font(typeface, 32))
        return image.tobytes()

    if character == " ":
        return _TYPEFACES[1]
    return next((each for each in _TYPEFACES if shape(character, each) != shape(_IN_NO_TYPEFACE, each)), "")


@cache
def _font(typeface: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(asset(f"fonts/{typeface}.woff2"), size, layout_engine=ImageFont.Layout.BASIC)
