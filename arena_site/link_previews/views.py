"""What each kind of page puts on its link preview: never a fight's result, and nothing sealed."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.formats import date_format
from django.utils.translation import get_language, ngettext, override
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.language import known_language
from arena_site.common.tags import ordinal
from arena_site.common.throttle import costly
from arena_site.contests.lookups import contest_for
from arena_site.contests.models import Entry, Puzzle
from arena_site.contests.month_summary import month_summary_or_404
from arena_site.fight_night.coming_fights import in_the_lineup
from arena_site.fight_night.past_lineup import card_of
from arena_site.fight_night.tags import points
from arena_site.gauntlet.models import Run
from arena_site.gauntlet.rules import scores
from arena_site.gauntlet.rules.appearance import dressed
from arena_site.hourly.status import status_of
from arena_site.lessons.rules.course import lessons
from arena_site.link_previews.posters import BLUE, TEAL, Picture, Poster, asset, draw_poster, drawable
from combat.models import Battle, Hour
from combat.replay_queries import exhibition_replay
from gladiators.models import Gladiator
from gladiators.rules.build import Build
from gladiators.rules.portrait import portrait_svg
from gladiators.rules.translation import in_english
from gladiators.rules.twist_fitting import starters_for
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
        with override(known_language(request.GET.get("lang")) or get_language()):
            poster = poster_for(request, **route)
        if not poster.is_drawable:  # The typefaces have Latin letters only.
            with in_english():
                poster = poster_for(request, **route)
        return HttpResponse(draw_poster(poster), "image/png")

    return view


@cached_for_visitors
@_preview
def of_battle(request: HttpRequest, pk: int) -> Poster:
    battle = get_object_or_404(Battle.objects.select_related("first__owner", "second__owner").defer("log"), pk=pk)
    return Poster(battle.kind_label, (_owned(battle.first), _owned(battle.second)))


@_preview
def of_exhibition(request: HttpRequest, token: str) -> Poster:
    replay = exhibition_replay(token)
    sides = zip(replay.gladiators, replay.transcript.builds, strict=True)
    return Poster(_("Exhibition"), tuple(_owned(known) if known else _portrait(build) for known, build in sides))


@cached_for_visitors
@_preview
def of_gladiator(request: HttpRequest, pk: int) -> Poster:
    return Poster(_("Can you beat this?"), (_owned(get_object_or_404(Gladiator.objects.entered(), pk=pk)),))


@cached_for_visitors
@_preview
def of_career(request: HttpRequest, pk: int) -> Poster:
    gladiator = get_object_or_404(Gladiator.objects.entered(), pk=pk)
    reigns, career = list(gladiator.reigns.order_by("pk")), gladiator.record.career
    belts = [reign.weight_class for reign in reigns if reign.belt_won_in_id]
    title_count = ngettext("%(count)s title", "%(count)s titles", len(reigns)) % {"count": len(reigns)}
    belt_count = ngettext("%(count)s belt", "%(count)s belts", len(belts)) % {"count": len(belts)}
    crown = _prize("trophies/crown.svg", title_count)
    belt = _prize(f"belts/{belts[-1]}.svg", belt_count) if belts else crown
    pictures = (crown, _owned(gladiator), belt) if reigns else (_owned(gladiator),)
    return Poster(
        _("A career: won %(wins)s, lost %(losses)s") % {"wins": career.wins, "losses": career.losses}, pictures
    )


@cached_for_visitors
@_preview
def of_next_night(request: HttpRequest) -> Poster:
    arena = status_of(request)
    if not arena.rules.fight_nights:
        raise Http404
    last = arena.night_to_offer
    if last and last.bouts:  # The next line-up would give this night's results away.
        return _night_poster(Hour.objects.get(pk=last.number))
    top = next(iter(in_the_lineup(championships(schedule=arena.schedule), arena.leavers)), None)
    return _line_up_poster(arena.schedule.night_at, [each.gladiator for each in top.corners] if top else [])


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
    heading = _("The %(class)s title") % {"class": title.weight_class.label}
    if title.bout_kind == "title":
        return Poster(heading, tuple(_owned(corner.gladiator) for corner in title.corners))
    champion = _owned(title.reign.gladiator) if title.reign else Picture("", _("Unclaimed"))
    belt = _prize(f"belts/{name}.svg")
    return Poster(heading, (belt, champion, belt))


@cached_for_visitors
@_preview
def of_month(request: HttpRequest, month: int, pk: int) -> Poster:
    summary = month_summary_or_404(month, pk)
    names = {
        "player": drawable(summary.player.username, _("A player")),
        "month": date_format(summary.first_day, "YEAR_MONTH_FORMAT"),
    }
    place = _("%(place)s place") % {"place": ordinal(summary.place)} if summary.place else _("The season")
    record = _("Won %(wins)s, lost %(losses)s") % {"wins": summary.wins, "losses": summary.losses}
    titles = ngettext("%(count)s title", "%(count)s titles", summary.titles) % {"count": summary.titles}
    picks = ngettext("%(count)s right pick", "%(count)s right picks", summary.right_picks) % {
        "count": summary.right_picks
    }
    pictures = (
        _prize("trophies/season.svg", place, points(summary.points)),
        _portrait(summary.best_gladiator.build, record) if summary.best_gladiator else _player(summary.player),
        _prize("trophies/crown.svg", titles, picks),
    )
    return Poster(_("%(player)s in %(month)s") % names, pictures, BLUE)


@_preview
def of_contest(request: HttpRequest, key: str) -> Poster:
    contest = contest_for(request, key)
    first_drawn = [_owned(entry) for entry in contest.first_two_drawn()]
    if contest.is_duel:
        return Poster(str(contest), tuple(first_drawn) or (_player(contest.host), _player(contest.opponent)))
    one, other = first_drawn or (Picture("", _("Sealed")), Picture("", _("Sealed")))
    trophy = _prize(f"trophies/{contest.kind}.svg", contest.twist.name)
    stand_in = _("A sealed league") if contest.kind == "league" else _("A sealed cup")
    return Poster(drawable(str(contest), stand_in), (one, trophy, other), BLUE)


@cached_for_visitors
@_preview
def of_home(request: HttpRequest) -> Poster:
    one, other = (Picture(portrait_svg(each.build), "") for each in starters_for(OPEN)[:2])
    return Poster(_("Build a gladiator. It fights by itself."), (one, _prize(f"belts/{CLASSES[-1]}.svg"), other))


@_preview
def of_puzzle(request: HttpRequest, number: int | None = None) -> Poster:
    puzzle = get_object_or_404(Puzzle, pk=number) if number else Puzzle.objects.order_by("pk").last()
    if puzzle is None:
        raise Http404
    return _trial_poster(str(puzzle), puzzle.bosses)


@cached_for_visitors
@_preview
def of_gauntlet(request: HttpRequest) -> Poster:
    return Poster(_("Ten choices, ten ghosts, three minutes"), (_player(None),), TEAL, tuple(scores.results_of([])))


@_preview
def of_run(request: HttpRequest, key: str) -> Poster:
    """Draws the gladiator as it opened, since its later shape would tell what it took."""
    run = get_object_or_404(Run.objects.select_related("gauntlet", "owner"), key=key)
    fights, wins = run.public_fights, scores.wins_in(run.public_fights)
    heading = ngettext("%(run)s: %(wins)s win", "%(run)s: %(wins)s wins", wins) % {"run": run.heading, "wins": wins}
    name = drawable(player_name(run.owner), _("A player")) if run.owner else _("Can you beat this?")
    picture = Picture(portrait_svg(dressed(run.runner_in(0).build)), name)
    return Poster(heading, (picture,), TEAL, tuple(scores.results_of(fights)))


@_preview
def of_lesson(request: HttpRequest, slug: str) -> Poster:
    if not (lesson := lessons().get(slug)):
        raise Http404
    return _trial_poster(lesson.heading, [boss.build for boss in lesson.bosses])


@_preview
def of_invitation(request: HttpRequest, key: str) -> Poster:
    """Shows the club's name and its founder's, as its page does, and nothing of its members."""
    club = get_object_or_404(Club.objects.inviting(key).select_related("founder"))
    pictures = _player(club.founder), _prize("trophies/league.svg"), _player(None)
    name = drawable(club.name, "")
    return Poster(_("Join %(club)s") % {"club": name} if name else _("Join a club"), pictures, BLUE)


def _trial_poster(heading: str, bosses: Sequence[Build]) -> Poster:
    pictures = [_portrait(boss) for boss in bosses]
    if len(pictures) < 3:
        pictures.insert(len(pictures) - 1, _player(None))
    return Poster(heading, tuple(pictures))


def _night_poster(night: Hour) -> Poster:
    line_up = card_of(night)
    return _line_up_poster(night.starts_at, line_up[-1].opener.fighters if line_up else [])


def _line_up_poster(night_at: datetime, top_fighters: Sequence[Gladiator]) -> Poster:
    pictures = tuple(map(_owned, top_fighters)) or tuple(_prize(f"belts/{each}.svg") for each in CLASSES[::2])
    return Poster(_("Fight night, %(day)s") % {"day": date_format(night_at, "DATE_FORMAT")}, pictures)


def _portrait(build: Build, note: str = "") -> Picture:
    return Picture(portrait_svg(build), drawable(build.name, _("A gladiator")), note)


def _owned(holder: Gladiator | Entry) -> Picture:
    if holder.owner is None:
        return _portrait(holder.build, _("by the house"))
    owner = drawable(player_name(holder.owner), "")
    return _portrait(holder.build, _("by %(player)s") % {"player": owner} if owner else "")


def _player(player: Player | None) -> Picture:
    return Picture("", drawable(player_name(player), _("A player")) if player else _("You?"))


def _prize(static_path: str, name: str = "", note: str = "") -> Picture:
    return Picture(asset(static_path).read_text(), name, note, is_framed=False)
