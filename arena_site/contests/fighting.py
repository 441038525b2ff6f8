"""Stores a draw and a round, for a contest of any kind. The caller holds the contest's row."""

from collections.abc import Sequence

from arena_site.accounts.blocking import WordFilter
from arena_site.common.database import update_rows
from arena_site.contests.models import Contest, Entry, State, StoredTie
from arena_site.contests.rules import formats
from arena_site.contests.rules.ties import Tie
from gladiators.censoring import censored


def reveal(contest: Contest, entries: Sequence[Entry]) -> None:
    """`entries` are in the order drawn. No operator could see a sealed name, so words blocked since then go here."""
    words = WordFilter()
    for place, entry in enumerate(entries):
        entry.place = place
        if (allowed := censored(entry.build, words)) != entry.build:
            Entry.objects.filter(pk=entry.pk).update(**Entry.fields_for(allowed))
    update_rows(Entry, ("id", "place"), [(entry.pk, entry.place) for entry in entries])
    contest.state = State.RUNNING
    contest.save(update_fields=["state"])


def save_round(contest: Contest, entries: Sequence[Entry], ties: Sequence[Tie], hour: int | None) -> None:
    """After the last round the contest is finished."""
    StoredTie.objects.bulk_create(StoredTie.of(tie, contest, hour) for tie in ties)
    contest.rounds_done = ties[0].round
    if contest.rounds_done == contest.rounds_for(len(entries)):
        ranks = formats.final_ranks(contest.format, len(entries), contest.ties())
        update_rows(Entry, ("id", "rank"), [(entry.pk, rank) for entry, rank in zip(entries, ranks, strict=True)])
        best = formats.winner_among(ranks)
        contest.state, contest.winner = State.FINISHED, None if best is None else entries[best]
    contest.save(update_fields=["rounds_done", "state", "winner"])
