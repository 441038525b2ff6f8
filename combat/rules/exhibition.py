"""An exhibition: a battle that is stored nowhere but in its link."""

from dataclasses import dataclass, field, replace

from combat.rules.engine import check_luck, check_seed
from combat.rules.versions import UnknownVersion, oldest_for, rules_numbered
from gladiators.rules import links
from gladiators.rules.build import Build
from gladiators.rules.translation import gettext as _

_LARGEST_ID = 2**63 - 1
_AS_A_BOUT = "bout"


@dataclass(frozen=True, slots=True)
class Exhibition:
    builds: tuple[Build, Build]
    seed: int
    luck: tuple[int, int] = (0, 0)
    gladiators: tuple[int, int] = (0, 0)
    """Each fighter's id if it has entered the arena, and 0 for a draft."""
    bout: bool = field(kw_only=True)
    """Whether it has championship rounds."""

    def token(self) -> str:
        try:
            return self._pack(self.builds)
        except links.TooLongForLink:
            first, second = map(_with_numbered_attacks, self.builds)
            return self._pack((first, second))

    def _pack(self, builds: tuple[Build, Build]) -> str:
        payload: list[object] = [oldest_for(self.bout).number, self.seed, *self.luck, *self.gladiators]
        payload += map(links.build_to_row, builds)
        if self.bout:
            payload.append(_AS_A_BOUT)
        return links.pack(payload)

    @classmethod
    def from_token(cls, token: str) -> "Exhibition":
        payload = links.unpack(token)
        numbers = [value for value in payload[:6] if type(value) is int and 0 <= value <= _LARGEST_ID]
        bout = payload[8:] == [_AS_A_BOUT]
        if len(payload) != (9 if bout else 8) or len(numbers) != 6:
            raise links.BadLink
        version, seed, first_luck, second_luck, first_id, second_id = numbers
        try:
            rules = rules_numbered(version)
            check_seed(seed)
            check_luck((first_luck, second_luck))
        except UnknownVersion:
            message = _("This link needs version %(version)s of the rules, which this arena does not have.")
            raise links.BadLink(message % {"version": version}) from None
        except ValueError as error:
            raise links.BadLink(str(error)) from None
        if bout and not rules.championship_rounds:
            raise links.BadLink
        builds = links.build_from_row(payload[6]), links.build_from_row(payload[7])
        return cls(builds, seed, (first_luck, second_luck), (first_id, second_id), bout=bout)


def _with_numbered_attacks(build: Build) -> Build:
    """Numbers the attacks. Long names are all that can overfill a link, and they change nothing in the battle."""
    attacks = tuple(replace(attack, name=f"Move {number}") for number, attack in enumerate(build.attacks, 1))
    return replace(build, attacks=attacks)
