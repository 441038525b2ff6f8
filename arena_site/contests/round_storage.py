"""Stores a contest's draw and its rounds. The caller has locked the contest's row."""

from collections.abc import Iterable, Sequence

from arena_site.accounts.blocking import WordFilter
from arena_site.common.database import update_rows
from arena_site.contests.models import Answer, Contest, Entry, State, StoredTie
from arena_site.contests.rules import formats
from arena_site.contests.rules.matches import Match
from arena_site.contests.signals import announce
from gladiators.blocked_words import censored


def remove_blocked_words(holders: Iterable[Entry | Answer]) -> None:
    """Removes blocked words from builds that are being revealed, since no operator could see them while sealed."""
    words = WordFilter()
    for holder in holders:
        if (allowed := censored(holder.build, words)) != holder.build:
            type(holder).objects.filter(pk=holder.pk).update(**holder.fields_for(allowed))


def reveal(contest: Contest, entries: Sequence[Entry]) -> None:
    """Gives each entry its place. The `entries` are in the order drawn."""
    remove_blocked_words(entries)
    for place, entry in enumerate(entries):
        entry.place = place
    update_rows(Entry, ("id", "place"), [(entry.pk, entry.place) for entry in entries])
    contest.state = State.RUNNING
    contest.save(update_fields=["state"])


def save_round(contest: Contest, entries: Sequence[Entry], matches: Sequence[Match], hour: int | None) -> None:
    """Stores a round's matches, and finishes the contest after its last round."""
    StoredTie.objects.bulk_create(StoredTie.of(match, contest, hour, entries) for match in matches)
    contest.rounds_done = matches[0].round
    fought = [entries[place].pk for match in matches for place in match.places if not entries[place].is_house]
    Entry.objects.filter(pk__in=fought).record_match(contest.rounds_done)
    if contest.rounds_done == contest.rounds_for(len(entries)):
        ranks = formats.final_ranks(contest.format, len(entries), contest.matches())
        endings = zip((entry.pk for entry in entries), ranks, map(str, contest.prizes_for(ranks)), strict=True)
        update_rows(Entry, ("id", "rank", "prize"), list(endings))
        best = formats.winner_among(ranks)
        contest.state = State.FINISHED
        contest.winner = None if best is None else entries[best]
    contest.save(update_fields=["rounds_done", "state", "winner"])
    if contest.state == State.FINISHED:
        announce(contest)
