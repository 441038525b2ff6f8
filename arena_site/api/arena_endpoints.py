"""The API's routes for gladiators, battles, hours, scoreboards, titles and odds."""

import json
from enum import StrEnum
from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Path, Query, Router
from ninja.errors import HttpError

from arena_site.api import schemas, serializers
from arena_site.api.serializers import Data, each, page
from arena_site.common.params import LARGEST_ID
from arena_site.common.throttle import costly
from arena_site.hourly.models import Standing
from arena_site.hourly.rules.scoreboards import BOARDS
from combat.models import Battle, Hour
from combat.rules.meetings import Kind
from combat.rules.odds import exact_odds
from gladiators.models import Gladiator
from gladiators.rules.build import Build
from gladiators.rules.build_file import read_build
from gladiators.rules.problems import InvalidBuild
from titles.championships import championships
from titles.models import Reign
from titles.rules.classes import WeightClass

BoardName = StrEnum("BoardName", {board.name: board.value for board in BOARDS})  # type: ignore[misc]
Id = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Cursor = Annotated[str | None, Query(pattern="^[0-9]{1,15}$", description="The `next` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=100)]

DEFAULT_LIMIT = 25

router = Router(by_alias=True)


def answers(schema: Any) -> dict[int, Any]:
    return {200: schema, 400: schemas.Error, 404: schemas.Error, 429: schemas.Error}


@router.get("/gladiators", response=answers(schemas.Page[schemas.Gladiator]))
def list_gladiators(request: HttpRequest, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Data:
    """Every gladiator that has entered, by id. Drafts are private."""
    rows = Gladiator.objects.entered().select_related("owner", "record")
    return page(rows, "pk", cursor, limit, serializers.gladiators)


@router.get("/gladiators/{id}", response=answers(schemas.Gladiator))
def get_gladiator(request: HttpRequest, id: Id) -> Data:
    return serializers.gladiators([get_object_or_404(Gladiator.objects.entered(), pk=id)])[0]


@router.get("/gladiators/{id}/battles", response=answers(schemas.Page[schemas.Battle]))
def list_battles_of_gladiator(
    request: HttpRequest, id: Id, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Data:
    """Newest first."""
    rows = (
        get_object_or_404(Gladiator.objects.entered(), pk=id).appearances.select_related("battle").defer("battle__log")
    )
    return page(rows, "-battle_id", cursor, limit, each(lambda row: serializers.battle(row.battle)))


@router.get("/battles", response=answers(schemas.Page[schemas.Battle]))
def list_battles(
    request: HttpRequest, kind: Kind | None = None, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Data:
    """Newest first."""
    rows = Battle.objects.defer("log")
    return page(rows.filter(kind=kind) if kind else rows, "-pk", cursor, limit, each(serializers.battle))


@router.get("/battles/{id}", response=answers(schemas.BattleWithEvents), exclude_unset=True)
def get_battle(request: HttpRequest, id: Id) -> Data:
    battle = get_object_or_404(Battle.objects.select_related("first", "second"), pk=id)
    return serializers.battle(battle) | {"events": [event.to_data() for event in battle.transcript().report.events]}


@router.get("/hours", response=answers(schemas.Page[schemas.Hour]))
def list_hours(request: HttpRequest, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Data:
    """Finished hours, newest first."""
    return page(Hour.objects.filter(finished=True), "-number", cursor, limit, each(serializers.hour))


@router.get("/hours/{number}", response=answers(schemas.HourWithCard))
def get_hour(request: HttpRequest, number: Id) -> Data:
    hour = get_object_or_404(Hour, number=number, finished=True)
    card = hour.battles.defer("log").order_by("slot")
    return serializers.hour(hour) | {"battles": [serializers.battle(battle) for battle in card]}


@router.get("/scoreboards/{board}", response=answers(schemas.Page[schemas.Standing]))
def get_scoreboard(request: HttpRequest, board: BoardName, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Data:
    """Best first, as the last hour left it. The next hour redraws it, even between two pages."""
    return page(Standing.objects.on_board(board).for_listing(), "place", cursor, limit, each(serializers.standing))


@router.get("/titles", response=answers(list[schemas.Title]))
def list_titles(request: HttpRequest) -> list[Data]:
    return [serializers.title(championship) for championship in championships(in_full=True)]


@router.get("/titles/{name}", response=answers(schemas.Title))
def get_title(request: HttpRequest, name: WeightClass) -> Data:
    return serializers.title(championships([name], in_full=True)[0])


@router.get("/titles/{name}/reigns", response=answers(schemas.Page[schemas.Reign]))
def list_reigns(request: HttpRequest, name: WeightClass, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Data:
    """Newest first."""
    return page(Reign.objects.filter(weight_class=name), "-began", cursor, limit, each(serializers.reign))


@router.post("/odds", response=answers(schemas.Odds))
@costly
def get_odds(request: HttpRequest, pairing: schemas.Pairing) -> Data:
    """The exact odds of two builds. Nothing is stored."""
    builds = _build("first", pairing.first), _build("second", pairing.second)
    return exact_odds(*builds, pairing.luck, bout=pairing.bout).to_data()


def _build(side: str, data: object) -> Build:
    try:
        return read_build(json.dumps(data, ensure_ascii=False))
    except InvalidBuild as error:
        raise HttpError(400, f"The {side} build: {error}") from None
