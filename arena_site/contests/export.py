"""Exports finished contests and past puzzles, as records for JSON Lines."""

from collections.abc import Iterator, Sequence
from typing import Any

from arena_site.contests.models import Contest, Entry, Puzzle, State
from arena_site.contests.rules.trials import CERTAINTY
from arena_site.hourly.export import utc_text

_AT_ONCE = 100


def contest_records() -> Iterator[dict[str, Any]]:
    """Call it inside `snapshot()`."""
    for contest in Contest.objects.filter(state=State.FINISHED).order_by("pk").iterator(_AT_ONCE):
        yield _contest(contest)
    for puzzle in Puzzle.objects.past().order_by("pk").iterator(_AT_ONCE):
        yield _puzzle(puzzle)


def matches_data(contest: Contest, entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Returns a contest's matches as data for JSON. The `entries` must be in the order drawn."""
    return [
        {
            "round": match.round,
            "hour": hour,
            "first": entries[match.first].pk,
            "second": entries[match.second].pk,
            "winner": None if match.winner is None else entries[match.winner].pk,
            "games": [game.to_data() for game in match.games],
        }
        for match, hour in ((row.match, row.hour_id) for row in contest.stored_ties.order_by("round", "slot"))
    ]


def bosses_data(puzzle: Puzzle) -> dict[str, Any]:
    bosses = [boss.to_data() for boss in puzzle.bosses]
    return {"boss": bosses[0], "bosses": bosses}


def _contest(contest: Contest) -> dict[str, Any]:
    entries = list(contest.entries.revealed().order_by("place"))
    return {
        "record": "contest",
        "id": contest.pk,
        "kind": contest.kind,
        "twist": contest.twist_key,
        "winner": contest.winner_id,
        "daily": contest.daily,
        "closed_at": utc_text(contest.closes_at),
        "entries": [
            {"id": entry.pk, "owner": _owner(entry), "house": entry.is_house, "build": entry.build.to_data()}
            for entry in entries
        ],
        "ties": matches_data(contest, entries),
    }


def _owner(entry: Entry) -> str:
    return f"house-entry-{entry.pk}" if entry.is_house else f"player-{entry.owner_id}"


def _puzzle(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "record": "puzzle",
        "day": puzzle.day,
        "starts_at": utc_text(puzzle.starts_at),
        "twist": puzzle.twist_key,
        **bosses_data(puzzle),
        "par": puzzle.par / CERTAINTY,
        "par_build": puzzle.par_build.to_data(),
        "answers": [
            {"owner": f"player-{answer.owner_id}", "build": answer.build.to_data(), "chance": answer.chance}
            for answer in puzzle.answers.ranked()
        ],
    }
