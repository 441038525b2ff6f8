"""Which contest an address leads to, and for whom."""

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls.converters import StringConverter

from arena_site.common.params import IdConverter
from arena_site.contests.models import Contest, Entry
from arena_site.contests.opening import TOKEN_LETTERS
from arena_site.contests.rules.ties import Tie


class ContestConverter(StringConverter):
    regex = f"(?:{IdConverter.regex}|[a-z]{{{TOKEN_LETTERS}}})"


def contest_for(request: HttpRequest, key: str) -> Contest:
    """A token opens it to anyone. An id opens a daily cup, and a private contest only to those who are in it."""
    contests = Contest.objects.select_related("host", "opponent")
    if not key.isdecimal():
        return get_object_or_404(contests, token=key)
    player = request.user.pk or 0
    has_entered = Exists(Entry.objects.filter(contest=OuterRef("pk"), owner=player))
    return get_object_or_404(contests.filter(Q(daily=True) | Q(host=player) | Q(opponent=player) | has_entered), pk=key)


def own_entry(request: HttpRequest, contest: Contest) -> Entry | None:
    return contest.entries.filter(owner=request.user.pk).first() if request.user.is_authenticated else None


def tie_address(contest_address: str, tie: Tie) -> str:
    return f"{contest_address}ties/{tie.round}/{tie.slot}/"
