"""The panels beside the builder: its odds against the field, and what 24 points would do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from arena_site.common import params
from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.request_type import Request
from arena_site.common.throttle import TooManyRequests, costly, for_at_most
from arena_site.hourly.status import ArenaStatus, Edition, current_edition, status_of
from arena_site.workshop import opponent_queries, pins
from arena_site.workshop.builder_page import page_for, totals
from arena_site.workshop.opponent_queries import Opponent
from arena_site.workshop.purposes import ForTheArena, Purpose, original_of
from combat.rules import advice
from combat.rules.odds import Odds, exact_odds
from combat.rules.versions import Rules
from gladiators.rules.build import TRAITS, Build
from gladiators.rules.costs import BUDGET, points
from gladiators.sheet import Sheet

# These are processor seconds. Only freak builds reach them, and the panel then says how far it got.
_FIELD_SECONDS = 0.6
_EXTRAS_SECONDS = 0.3
_STEPS_SECONDS = 2.5

_MATCH_UPS_SHOWN = 3
_MOST_POINTS_WEIGHED = BUDGET * 3 // 2
"""Odds stay while a build is over budget, but their work grows fast with its size."""

WorkOut = Callable[[Request, Sheet], dict[str, Any]]
OddsOf = Callable[..., Odds]
"""Either `exact_odds`, or a cached version of it."""

# The original of a copy stays as it is from one keystroke to the next. There is room for 64 of them.
_originals_odds = lru_cache(64 * opponent_queries.FIELD_SIZE)(exact_odds)


@dataclass(frozen=True, slots=True)
class MatchUp:
    opponent: Opponent
    odds: Odds
    bout: bool


def _match_ups(
    build: Build, opponents: Sequence[Opponent], rules: Rules, seconds: float, odds_of: OddsOf = exact_odds
) -> list[MatchUp]:
    return list(for_at_most(seconds, (match_up(build, each, rules, odds_of) for each in opponents)))


def match_up(build: Build, opponent: Opponent, rules: Rules, odds_of: OddsOf = exact_odds) -> MatchUp:
    bout = opponent.is_met_in_a_bout(rules)
    return MatchUp(opponent, odds_of(build, opponent.build, (0, opponent.luck), bout=bout), bout)


@post_or_redirect_to("builder")
def odds_panel(request: Request) -> HttpResponse:
    return panel_for(request, ForTheArena(), "odds", _odds_context)


@post_or_redirect_to("builder")
def pin(request: Request) -> HttpResponse:
    pins.change(request)
    response = trigger_client_event(HttpResponse(), "pins-changed") if request.htmx else odds_panel(request)
    return pins.remember(request, response)


@post_or_redirect_to("builder")
def steps_panel(request: Request) -> HttpResponse:
    return panel_for(request, ForTheArena(), "steps", _steps_context)


def panel_for(request: Request, purpose: Purpose, name: str, work_out: WorkOut) -> HttpResponse:
    """Renders the partial of this name or, without htmx, the whole page with it filled in.

    Asked `with_total`, it brings all else that follows the typing, so that a change takes one request.
    """
    sheet = purpose.read(request.POST)
    panel: dict[str, Any] = {"illegal": True, "is_far_over": sheet.cost.total > _MOST_POINTS_WEIGHED}
    retry_after = 0
    if sheet.review.is_legal_but_for_the_budget and not panel["is_far_over"]:
        try:
            panel = work_out(request, sheet) | {"overspent": sheet.cost.overspent}
        except TooManyRequests as refusal:
            retry_after = refusal.retry_after
            panel = {"retry_after": retry_after}
    if request.htmx:
        context = {name: panel, "purpose": purpose, "sheet": sheet, "opponents": purpose.opponents(request)}
        context |= totals(request, sheet) if "with_total" in request.POST else {}
        response = render(request, f"workshop/partials/{name}.html", context)
    else:
        response = page_for(request, sheet, purpose, **{name: panel})
    if retry_after:
        response.status_code, response["Retry-After"] = 429, retry_after
    return response


def odds_against(sheet: Sheet, opponents: Sequence[Opponent], rules: Rules) -> dict[str, Any]:
    """What the odds panel shows of any opponents."""
    match_ups = _match_ups(sheet.review.build, opponents, rules, _FIELD_SECONDS)
    return summed_up(sheet, match_ups) | {"whole_size": len(opponents)}


def summed_up(sheet: Sheet, match_ups: Sequence[MatchUp]) -> dict[str, Any]:
    build, match_ups = sheet.review.build, sorted(match_ups, key=lambda each: -each.odds.first)
    builds = [each.opponent.build for each in match_ups]
    target = advice.typical(builds)
    shown = min(_MATCH_UPS_SHOWN, len(match_ups) // 2)
    return {
        "faced": [each.opponent for each in match_ups],
        "size": len(match_ups),
        "has_bouts": any(each.bout for each in match_ups),
        "win": fmean(each.odds.first for each in match_ups),
        "loss": fmean(each.odds.second for each in match_ups),
        "double_knockout": fmean(each.odds.double_knockout for each in match_ups),
        "timeout": fmean(each.odds.timeout for each in match_ups),
        "best": match_ups[:shown],
        "worst": match_ups[::-1][:shown],
        "firepower": [advice.firepower(attack, target) for attack in build.attacks],
        "shields": advice.shields(build, builds),
        "warnings": advice.warnings(build, [each.odds.timeout for each in match_ups], budget=sheet.twist.budget),
    }


@lru_cache(1)
def _field_and_champions(edition: Edition | None) -> tuple[Rules, list[Opponent], list[Opponent]]:
    """The rules, the field and the champions, which every keystroke needs, and which change only with the edition."""
    return ArenaStatus().rules, opponent_queries.the_field(), opponent_queries.champions()


@costly
def _odds_context(request: Request, sheet: Sheet) -> dict[str, Any]:
    build = sheet.review.build
    rules, opponents, champions = _field_and_champions(current_edition())
    search = params.search_text(request.POST, "rival")
    odds = odds_against(sheet, opponents, rules)
    original = original_of(request, sheet)
    compared = _match_ups(original.build, odds["faced"], rules, _FIELD_SECONDS, _originals_odds) if original else []
    pinned = pins.pinned(request)
    return odds | {
        "pinned": _match_ups(build, pinned, rules, _FIELD_SECONDS),
        "pinned_ids": [each.public_id for each in pinned],
        "may_pin": len(pinned) < pins.MOST_PINNED,
        "is_real": opponents[0].gladiator is not None,
        "original": original if len(compared) == odds["size"] else None,
        "original_win": fmean(each.odds.first for each in compared) if compared else None,
        "champions": _match_ups(build, champions, rules, _EXTRAS_SECONDS),
        "search": search,
        "found": _match_ups(build, opponent_queries.named(search, _MATCH_UPS_SHOWN), rules, _EXTRAS_SECONDS)
        if search
        else [],
    }


@costly
def _steps_context(request: Request, sheet: Sheet) -> dict[str, Any]:
    if not request.user.is_authenticated:
        return {"signed_out": True}
    build, rules = sheet.review.build, status_of(request).rules
    changes = {(trait, way): advice.stepped(build, trait, way) for trait in TRAITS.values() for way in (1, -1)}
    variants, opponents = [build, *filter(None, changes.values())], opponent_queries.the_field()

    def chances() -> Iterator[float]:
        for opponent in opponents:
            yield from (match_up(variant, opponent, rules).odds.first for variant in variants)

    found = list(for_at_most(_STEPS_SECONDS, chances()))
    size = len(found) // len(variants)
    if not size:
        return {"size": 0}
    wins = {variant: fmean(found[index :: len(variants)][:size]) for index, variant in enumerate(variants)}

    def effect(variant: Build | None) -> dict[str, float] | None:
        if variant is None:
            return None
        return {"change": 100 * (wins[variant] - wins[build]), "points": abs(points(variant) - points(build))}

    rows = [(trait, [effect(changes[trait, way]) for way in (1, -1)]) for trait in TRAITS.values()]
    return {"size": size, "whole_size": len(opponents), "win": wins[build], "rows": rows, "step": advice.STEP_POINTS}
