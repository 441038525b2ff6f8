"""Stores a draw and a round, for a contest of any kind. The caller holds the contest's row."""

from collections.abc import Iterable, Sequence

from arena_site.accounts.blocking import WordFilter
from arena_site.common.database import update_rows
from arena_site.contests.announcing import announce
from arena_site.contests.models import Answer, Contest, Entry, State, StoredTie
from arena_site.contests.rules import formats
from arena_site.contests.rules.ties import Tie
from gladiators.censoring import censored


def unname_blocked(holders: Iterable[Entry | Answer]) -> None:
    """As they are revealed. No operator could see a sealed name, so words blocked since then go here."""
    words = WordFilter()
    for holder in holders:
        if (allowed := censored(holder.build, words)) != holder.build:
            type(holder).objects.filter(pk=holder.pk).update(**holder.fields_for(allowed))


def reveal(contest: Contest, entries: Sequence[Entry]) -> None:
    """`entries` are in the order drawn."""
    unname_blocked(entries)
    for place, entry in enumerate(entries):
        entry.place = place
    update_rows(Entry, ("id", "place"), [(entry.pk, entry.place) for entry in entries])
    contest.state = State.RUNNING
    contest.save(update_fields=["state"])


def save_round(contest: Contest, entries: Sequence[Entry], ties: Sequence[Tie], hour: int | None) -> None:
    """After the last round the contest is finished."""
    StoredTie.objects.bulk_create(StoredTie.of(tie, contest, hour, entries) for tie in ties)
    contest.rounds_done = ties[0].round
    fought = [entries[place].pk for tie in ties for place in tie.places if not entries[place].is_house]
    Entry.objects.filter(pk__in=fought).update(last_round=contest.rounds_done)
    if contest.rounds_done == contest.rounds_for(len(entries)):
        ranks = formats.final_ranks(contest.format, len(entries), contest.ties())
        endings = zip((entry.pk for entry in entries), ranks, map(str, contest.prizes_for(ranks)), strict=True)
        update_rows(Entry, ("id", "rank", "prize"), list(endings))
        best = formats.winner_among(ranks)
        contest.state, contest.winner = State.FINISHED, None if best is None else entries[best]
    contest.save(update_fields=["rounds_done", "state", "winner"])
    if contest.state == State.FINISHED:
        announce(contest)
