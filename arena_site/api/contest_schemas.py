"""The shapes of the API's answers about contests."""

from datetime import datetime

from pydantic import BaseModel, Field

from arena_site.api.schemas import Build, Page
from arena_site.contests.models import State
from arena_site.contests.rules.seasons import Feat
from combat.rules.events import Outcome


class Cup(BaseModel):
    id: int
    twist: str
    state: State = Field(description="It stays `open` from its closing until its draw.")
    closes_at: datetime
    entry_count: int
    rounds_done: int
    winner: int | None = Field(description="An entry's id.")


class Entry(BaseModel):
    id: int
    player: str | None = Field(description="Null for the house's, and for a player who has left.")
    house: bool
    build: Build
    rank: int | None = Field(description="Once the cup has ended. Those who went out in one round share it.")


class Game(BaseModel):
    seed: int
    outcome: Outcome


class Tie(BaseModel):
    round: int
    hour: int
    first: int
    second: int
    winner: int | None = Field(description="Null for a drawn tie, after which `first` goes through.")
    games: list[Game]


class CupInFull(Cup):
    entrants: list[str] = Field(description="The players who have entered, by name.")
    entries: list[Entry] = Field(description="In the order drawn. Empty while they are sealed.")
    ties: list[Tie]


class Answer(BaseModel):
    rank: int
    player: str | None
    score: float
    stars: int
    build: Build | None = Field(description="Null until the day ends.")


class Puzzle(BaseModel):
    number: int
    day: int
    starts_at: datetime
    ends_at: datetime
    twist: str
    budget: int
    boss: Build = Field(description="The first of `bosses`.")
    bosses: list[Build]
    par: float = Field(description="Like each score, against all the bosses.")
    par_build: Build | None = Field(description="Null until the day ends.")
    answers: Page[Answer]


class SeasonLine(BaseModel):
    rank: int
    player: str | None
    total: int
    points: dict[Feat, int]


class Season(BaseModel):
    month: str
    table: Page[SeasonLine]
