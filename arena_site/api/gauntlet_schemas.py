"""The shapes of the API's answer about the gauntlet."""

from datetime import datetime

from pydantic import BaseModel, Field

from arena_site.api.schemas import Build, Page
from combat.rules.events import Outcome

_SEALED = "Null until the day ends."


class Ghost(BaseModel):
    build: Build
    luck: int
    player: str | None = Field(description="Null for the house's, and for a player who is banned or has left.")
    house: bool


class RunFight(BaseModel):
    choice: int = Field(description="The gift's place in its offer, from 0.")
    seed: int
    outcome: Outcome = Field(description="The runner is the first fighter.")


class Run(BaseModel):
    rank: int
    player: str | None
    wins: int
    fight_count: int = Field(description="How many fights were made while the day lasted.")
    expected_wins: float | None = Field(description="Null until the run is finished or the day ends.")
    fights: list[RunFight] | None = Field(description=_SEALED)


class Gauntlet(BaseModel):
    number: int
    day: int
    starts_at: datetime
    ends_at: datetime
    par: float = Field(description="In expected wins.")
    opening: Build | None = Field(description=_SEALED)
    offers: list[list[dict[str, str]]] | None = Field(
        description=f"Each gift has its `gift`, and a `class` and `type` if it has a kind. {_SEALED}"
    )
    ghosts: list[Ghost] | None = Field(description=_SEALED)
    runs: Page[Run]
