"""What a gladiator looks like, apart from what its levels show. A look changes no battle and is in no build file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from random import Random

# Looks are stored as places in these, and names pick from them, so they can never change.
SKINS = ("#f6cfa8", "#e0a370", "#b4744a", "#7a4a2e", "#9fd68a", "#a9c4ef", "#d8d3dd", "#ef9a9a")
HEADS = (
    "M40 50a20 22 0 0 1 40 0v12a20 20 0 0 1-40 0z",
    "M39 36q0-7 7-7h28q7 0 7 7v34l-8 11H47l-8-11z",
    "M39 48a21 20 0 0 1 42 0q0 22-21 36-21-14-21-36z",
    "M44 38q16-18 32 0l8 28q0 16-24 16T36 66z",
)
CRESTS = (
    "M52 34 46 9q14-9 28 0l-6 25z",
    "M44 42Q22 38 24 12q8 16 24 18zM76 42q22-4 20-30-8 16-24 18z",
    "M41 38 38 14l12 10 10-16 10 16 12-10-3 24z",
    "M42 50 18 38l8-3-9-11 11 1-3-11 21 20zM78 50l24-12-8-3 9-11-11 1 3-11-21 20z",
    "M42 38q-6-16 6-24 0 8 6 9-2-14 10-19-2 12 6 16 4-2 4-8 12 12 4 26z",
    "M58 32V18a6 6 0 1 1 4 0v14z",
    "M43 42a12 12 0 1 1 9-11zM77 42a12 12 0 1 0-9-11z",
    "M46 34 60 4l14 30z",
)
HELMETS = (
    "M37 48a23 23 0 0 1 46 0l-23-4z",
    "M37 50a23 24 0 0 1 46 0v24l-11 6V46H64v17h-8V46H48v34l-11-6z",
    "M37 38h46v8H37z",
    "M37 49a23 23 0 0 1 46 0v13l-23-3-23 3z",
    "M36 68V48a24 23 0 0 1 48 0v20l-7-4V43L60 50 43 43v21z",
)
EYES = (
    "M44 51l13 4-2 5h-9zM76 51l-13 4 2 5h9z",
    "M42 51h36v8H42z",
    "M45 55a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0M64 55a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0",
    "M48 55q12-14 24 0-12 12-24 0z",
    "M43 50h14v9H46zM63 50h14l-3 9H63z",
)
MOUTHS = (
    "M52 72q8-5 16 0",
    "M51 68h18v6H51zM57 68v6M63 68v6",
    "M51 68q9 11 18 0z",
    "M52 69l4 6 4-6 4 6 4-6z",
    "M53 72l14-3",
)
EMBLEMS = (
    "M60 95l3 7 8 1-6 5 2 8-7-4-7 4 2-8-6-5 8-1z",
    "M63 94l-10 13h6l-2 10 10-14h-6z",
    "M60 95l9 10-9 11-9-11z",
    "M52 105a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
    "M50 98l10 7 10-7v8l-10 8-10-8z",
)

COLORS = ("suit", "trim", "backdrop")
PARTS = {
    **dict.fromkeys(COLORS, 360),
    "skin": len(SKINS),
    "head": len(HEADS),
    "crest": len(CRESTS),
    "helmet": len(HELMETS),
    "eyes": len(EYES),
    "mouth": len(MOUTHS),
    "emblem": len(EMBLEMS),
    "rays": 5,
}
"""The number of choices for each part, in the order that they are stored."""


@dataclass(frozen=True, slots=True)
class Look:
    """The three colors are hues, in degrees. Every other part is an index into its list of shapes."""

    suit: float
    trim: float
    backdrop: float
    skin: int
    head: int
    crest: int
    helmet: int
    eyes: int
    mouth: int
    emblem: int
    rays: int

    @classmethod
    def from_names(cls, names: Sequence[str]) -> "Look":
        genes = blake2b(repr(list(names)).encode(), digest_size=12).digest()
        hue = genes[0] / 256
        suit, trim = hue + 0.35 + genes[1] / 850, hue + 0.5 + genes[2] / 512
        shapes = ("rays", "skin", "emblem", "crest", "head", "helmet", "eyes", "mouth")
        picks = {part: gene % PARTS[part] for part, gene in zip(shapes, genes[3:], strict=False)}
        return cls(suit % 1 * 360, trim % 1 * 360, hue * 360, **picks)

    @classmethod
    def from_text(cls, text: str) -> "Look | None":
        """Returns None for any text that `to_text` could not have written."""
        if not re.fullmatch(r"[0-9]{1,3}(-[0-9]{1,3})*", text):
            return None
        picks = [int(pick) for pick in text.split("-")]
        is_whole = len(picks) == len(PARTS) and all(
            pick < count for pick, count in zip(picks, PARTS.values(), strict=True)
        )
        return cls(*picks) if is_whole else None

    @classmethod
    def shuffled(cls, rng: Random) -> "Look":
        return cls.from_names([str(rng.random())])

    @property
    def picks(self) -> dict[str, int]:
        return {part: round(getattr(self, part)) % count for part, count in PARTS.items()}

    def to_text(self) -> str:
        return "-".join(map(str, self.picks.values()))
