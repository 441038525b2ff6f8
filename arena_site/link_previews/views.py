"""What each kind of page puts on its link preview: never a result, and nothing sealed."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.tags import counted
from arena_site.common.throttle import costly
from arena_site.contests.lookups import contest_for
from arena_site.contests.models import Entry, Puzzle
from arena_site.fight_night.billing import on_the_bill
from arena_site.fight_night.lineup import LatestNight, card_of
from arena_site.hourly.status import status_of
from arena_site.lessons.rules.course import lessons
from arena_site.link_previews.posters import BLUE, Figure, Poster, asset, drawable, drawn
from combat.models import Battle, Hour
from combat.shows import exhibited
from gladiators.models import Gladiator
from gladiators.rules.build import Build
from gladiators.rules.fitting import starters_for
from gladiators.rules.portrait import portrait_svg
from gladiators.rules.twists import OPEN
from gladiators.tags import player_name
from titles.championships import championships
from titles.rules.classes import CLASSES, WeightClass

_KEPT_SECONDS = 300


def _preview(poster_for: Callable[..., Poster]) -> Callable[..., HttpResponse]:
    @wraps(poster_for)
    @require_safe
    @cache_control(private=True, max_age=_KEPT_SECONDS)
    @costly
    def view(request: HttpRequest, /, **route: Any) -> HttpResponse:
        return HttpResponse(drawn(poster_for(request, **route)), "image/png")

    return view


@cached_for_visitors
@_preview
def of_battle(request: HttpRequest, pk: int) -> Poster:
    battle = get_object_or_404(Battle.objects.select_related("first__owner", "second__owner").defer("log"), pk=pk)
    return Poster(battle.billing, (_owned(battle.first), _owned(battle.second)))


@_preview
def of_exhibition(request: HttpRequest, token: str) -> Poster:
    show = exhibited(token)
    sides = zip(show.gladiators, show.transcript.builds, strict=True)
    return Poster("Exhibition", tuple(_owned(known) if known else _figure(build) for known, build in sides))


@cached_for_visitors
@_preview
def of_gladiator(request: HttpRequest, pk: int) -> Poster:
    return Poster("Can you beat this?", (_owned(get_object_or_404(Gladiator.objects.entered(), pk=pk)),))


@cached_for_visitors
@_preview
def of_career(request: HttpRequest, pk: int) -> Poster:
    gladiator = get_object_or_404(Gladiator.objects.entered(), pk=pk)
    reigns, career = list(gladiator.reigns.order_by("pk")), gladiator.record.career
    belts = [reign.weight_class for reign in reigns if reign.belt_won_in_id]
    crown = _prize("trophies/crown.svg", counted(len(reigns), "title"))
    belt = _prize(f"belts/{belts[-1]}.svg", counted(len(belts), "belt")) if belts else crown
    figures = (crown, _owned(gladiator), belt) if reigns else (_owned(gladiator),)
    return Poster(f"A career: {counted(career.wins, 'win')}, {counted(career.losses, 'defeat')}", figures)


@cached_for_visitors
@_preview
def of_the_bill(request: HttpRequest) -> Poster:
    arena = status_of(request)
    if not arena.rules.fight_nights:
        raise Http404
    latest = LatestNight.load(arena.schedule)
    if latest.hour and latest.is_on_show:  # the next bill would give its results away
        return _night_poster(latest.hour)
    top = next(iter(on_the_bill(championships(schedule=arena.schedule), arena.leavers)), None)
    return _bill_poster(arena.schedule.night_at, [each.gladiator for each in top.corners] if top else [])


@cached_for_visitors
@_preview
def of_night(request: HttpRequest, number: int) -> Poster:
    return _night_poster(get_object_or_404(Hour.objects.nights(), number=number))


@cached_for_visitors
@_preview
def of_championship(request: HttpRequest, name: str) -> Poster:
    if name not in CLASSES:
        raise Http404
    (title,) = championships([WeightClass(name)])
    billing = f"The {title.weight_class.label} championship"
    if title.bout_kind == "title":
        return Poster(billing, tuple(_owned(corner.gladiator) for corner in title.corners))
    champion = _owned(title.reign.gladiator) if title.reign else Figure("", "Unclaimed")
    belt = _prize(f"belts/{name}.svg")
    return Poster(billing, (belt, champion, belt))


@_preview
def of_contest(request: HttpRequest, key: str) -> Poster:
    contest = contest_for(request, key)
    first_drawn = [_owned(entry) for entry in contest.first_two_drawn()]
    if contest.is_duel:
        return Poster(str(contest), tuple(first_drawn) or (_caller(contest.host), _caller(contest.opponent)))
    one, other = first_drawn or [Figure("", "Sealed")] * 2
    trophy = _prize(f"trophies/{contest.kind}.svg", contest.twist.name)
    return Poster(drawable(str(contest), f"A sealed {contest.kind}"), (one, trophy, other), BLUE)


@cached_for_visitors
@_preview
def of_home(request: HttpRequest) -> Poster:
    one, other = (Figure(portrait_svg(each.build), "") for each in starters_for(OPEN)[:2])
    return Poster("Build a gladiator. It fights by itself.", (one, _prize(f"belts/{CLASSES[-1]}.svg"), other))


@_preview
def of_puzzle(request: HttpRequest, number: int | None = None) -> Poster:
    puzzle = get_object_or_404(Puzzle, pk=number) if number else Puzzle.objects.order_by("pk").last()
    if puzzle is None:
        raise Http404
    return _trial_poster(str(puzzle), puzzle.bosses)


@_preview
def of_lesson(request: HttpRequest, slug: str) -> Poster:
    if not (lesson := lessons().get(slug)):
        raise Http404
    return _trial_poster(f"Lesson {lesson.number}: {lesson.title}", [boss.build for boss in lesson.bosses])


@_preview
def of_invitation(request: HttpRequest, key: str) -> Poster:
    """The club's name and its founder's, as its page has them, and nothing of its members."""
    club = get_object_or_404(Club.objects.inviting(key).select_related("founder"))
    figures = _caller(club.founder), _prize("trophies/league.svg"), _caller(None)
    return Poster(f"Join {drawable(club.name, 'a club')}", figures, BLUE)


def _trial_poster(billing: str, bosses: Sequence[Build]) -> Poster:
    figures = [_figure(boss) for boss in bosses]
    if len(figures) < 3:
        figures.insert(len(figures) - 1, _caller(None))
    return Poster(billing, tuple(figures))


def _night_poster(night: Hour) -> Poster:
    card = card_of(night)
    return _bill_poster(night.starts_at, card[-1].opener.fighters if card else [])


def _bill_poster(night_at: datetime, top_of_the_bill: Sequence[Gladiator]) -> Poster:
    figures = tuple(map(_owned, top_of_the_bill)) or tuple(_prize(f"belts/{each}.svg") for each in CLASSES[::2])
    return Poster(f"Fight night, {night_at.day} {night_at:%B}", figures)


def _figure(build: Build, note: str = "") -> Figure:
    return Figure(portrait_svg(build), drawable(build.name, "A gladiator"), note)


def _owned(holder: Gladiator | Entry) -> Figure:
    owner = drawable(player_name(holder.owner), "") if holder.owner else "the house"
    return _figure(holder.build, owner and f"by {owner}")


def _caller(player: Player | None) -> Figure:
    return Figure("", drawable(player_name(player), "A player") if player else "You?")


def _prize(picture: str, name: str = "") -> Figure:
    return Figure(asset(picture).read_text(), name, is_framed=False)
