"""The shapes of the API's answers."""

from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, SkipValidation, StrictBool

from combat.rules.events import Outcome
from combat.rules.mechanics import MOST_LUCK
from combat.rules.meetings import Kind
from gladiators.rules.build import AttackClass, AttackType
from gladiators.rules.starters import STARTERS
from titles.rules.classes import WeightClass
from titles.rules.division import NoBout
from titles.rules.outlook import Prospect
from titles.rules.settlement import Ending

Item = TypeVar("Item")
Dice = Annotated[int, Field(ge=0, le=MOST_LUCK, strict=True)]
_EXAMPLE_PAIRING: Any = {"first": STARTERS[0].build.to_data(), "second": STARTERS[1].build.to_data(), "luck": [0, 0]}


class Error(BaseModel):
    detail: str


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="Pass it as `cursor` for the next page. Null on the last.")


class Attack(BaseModel):
    name: str
    attack_class: AttackClass = Field(alias="class")
    type: AttackType
    speed: int
    accuracy: int
    power: int


class Build(BaseModel):
    name: str
    attacks: list[Attack]
    defense: int = 0
    defiance: int = 0
    toughness: int = 0
    resistance: int = 0
    willpower: int = 0
    health: int
    regeneration: int = 0


class Gladiator(BaseModel):
    id: int
    player: str | None = Field(description="Null for the house's, and for a player who has left.")
    house: bool
    motto: str
    build: Build
    wins: int
    losses: int
    draws: int
    weight_class: WeightClass = Field(alias="class")
    luck: int
    belts: list[WeightClass]
    rating: float
    withdrawn: bool
    form: int = Field(description="Its wins in its last 50 fights.")
    prey: list[int] = Field(description="For a hunter, the gladiators that the house built it to beat.")
    heir_of: int | None = Field(description="The gladiator whose heir its player named it.")


class Plan(BaseModel):
    strike: AttackType
    guard: AttackType
    sealed: list[Literal["strike", "guard"]] = Field(
        description="The halves that its owner chose. The rest fell by lot."
    )


class Battle(BaseModel):
    id: int
    hour: int
    kind: Kind
    weight_class: WeightClass | None = Field(alias="class")
    first: int
    second: int
    luck: tuple[int, int]
    seed: int
    rules_version: int
    championship_rounds: bool = Field(description="Whether it was a bout with them, even if it ended first.")
    outcome: Outcome
    rounds: int
    health: tuple[int, int]
    chances: tuple[float, float] = Field(
        description="Each fighter's exact chance of winning, beforehand. Plans count as if both sides drew lots."
    )
    plans: tuple[Plan, Plan] | None = Field(description="Only a title fight has them, from version 4 of the rules.")


class Shot(BaseModel):
    event: Literal["shot"]
    time: str = Field(description="In rounds, as an exact fraction such as 4/3.")
    fighter: int = Field(description="0 for the first, 1 for the second.")
    attack: int = Field(description="Its index in the fighter's build.")
    hit: bool
    luck: bool
    roll: int
    damage: int
    health: int = Field(description="The target's, afterwards.")
    multiplier: int = Field(default=1, description="Only in a championship round. The damage includes it.")


class Heal(BaseModel):
    event: Literal["heal"]
    time: str
    fighter: int
    amount: int
    health: int


class BattleWithEvents(Battle):
    events: list[Annotated[Shot | Heal, Field(discriminator="event")]]


class Hour(BaseModel):
    number: int
    starts_at: datetime
    rules_version: int
    cut_short: bool
    battle_count: int
    battles_per_hour: int = Field(description="The limit that it ran under.")
    fight_night: bool = Field(description="Always false under versions 1 and 2.")


class HourWithCard(Hour):
    battles: list[Battle]


class Standing(BaseModel):
    rank: int
    movement: int | None
    gladiator: int
    name: str
    player: str | None
    house: bool
    wins: int
    losses: int
    draws: int
    rating: float
    weight_class: WeightClass = Field(alias="class")
    champion: bool
    withdrawn: bool = Field(description="The month's board and the opening one keep those who have left the arena.")


class Reign(BaseModel):
    gladiator: int
    boxes: int
    title_wins: int
    began_in_hour: int
    won_in_battle: int
    belt_won_in_battle: int | None
    ending: Ending | None
    ended_in_hour: int | None
    ended_in_battle: int | None


class Bout(BaseModel):
    kind: Kind
    fighters: tuple[int, int]
    luck: tuple[int, int] = Field(description="Their Luck dice, which the chances count.")
    chances: tuple[float, float]
    championship_rounds: bool = Field(description="Whether it will have them, which the chances count.")
    starts_at: datetime = Field(description="The start of its hour. A title fight may have to wait for fight night.")


class Contender(BaseModel):
    gladiator: int
    prospect: Prospect
    held: bool


class Title(BaseModel):
    weight_class: WeightClass = Field(alias="class")
    reign: Reign | None
    next_bout: Bout | None
    no_bout: NoBout | None = Field(description="Why there is no next bout.")
    contender_count: int
    contenders: list[Contender] = Field(description="The most worthy, in order.")
    named_challenger: int | None


class Pairing(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [_EXAMPLE_PAIRING]})

    # The schema is for the docs. Builds are judged by the same reader as files are.
    first: SkipValidation[Build]
    second: SkipValidation[Build]
    luck: tuple[Dice, Dice] = (0, 0)
    bout: StrictBool = Field(default=False, description="With championship rounds.")


class Odds(BaseModel):
    first: float
    second: float
    double_knockout: float
    timeout: float
    knockout_by_round: list[float]
