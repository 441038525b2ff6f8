"""Template tags that show entries, trophies and puzzle scores."""

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from arena_site.common.tags import ordinal, with_percent_sign
from arena_site.contests.models import Entry
from arena_site.contests.rules import seasons
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.trials import MOST_STARS
from arena_site.fight_night.rules.picks import POINTS_FOR_THE_SEASON
from gladiators.rules.build import Build
from gladiators.sharing import share_path
from gladiators.tags import house_mark, owner_mark

register = template.Library()

_CUP_FINISHES = {
    1: gettext_noop("Winner"),
    2: gettext_noop("Runner-up"),
    3: gettext_noop("Semi-finalist"),
    5: gettext_noop("Quarter-finalist"),
}


@register.filter
def as_score(tenths: int) -> str:
    return with_percent_sign(number_format(f"{tenths / 10:.1f}"))


def star_marks(earned: int) -> str:
    return "★" * earned + "☆" * (MOST_STARS - earned)


@register.simple_tag
def stars(earned: int) -> SafeString:
    label = _("%(earned)s of %(most)s stars") % {"earned": earned, "most": MOST_STARS}
    return format_html('<span class="stars" role="img" aria-label="{}">{}</span>', label, star_marks(earned))


@register.filter
def entrant(entry: Entry, url: str = "") -> SafeString:
    """Shows a revealed entry's name and owner. Load the owner with the entry."""
    name = format_html("<bdi>{}</bdi>", entry.name)
    name = format_html('<a class="name" href="{}">{}</a>', url, name) if url else format_html("<b>{}</b>", name)
    return format_html("{}{}{}", name, house_mark(entry), owner_mark(entry))


@register.filter
def finish(rank: int, kind: str) -> str:
    """Says how far an entry got, as a label that can stand alone."""
    if kind != Format.CUP:
        return _("Winner") if rank == 1 else _("%(rank)s place") % {"rank": ordinal(rank)}
    if rank in _CUP_FINISHES:
        return _(_CUP_FINISHES[rank])
    return _("Last %(number)s") % {"number": 2 * (rank - 1)}


@register.simple_tag
def trophy(kind: str) -> SafeString:
    return format_html('<img class="trophy" src="{}" alt="" width="80" height="80">', static(f"trophies/{kind}.svg"))


@register.simple_tag
def season_points() -> dict[str, int]:
    points = {feat.value: points for feat, points in seasons.POINTS.items()}
    good_run, great_run = seasons.WINS_FOR_GAUNTLET_POINTS
    needed = {"picks_needed": POINTS_FOR_THE_SEASON, "good_run": good_run, "great_run": great_run}
    return points | needed | {"most_from_titles": seasons.MOST_FROM_TITLES_A_DAY}


@register.simple_tag
def open_in_builder(build: Build, puzzle: int | None = None) -> str:
    """Links a build to the builder, against the bosses of the `puzzle` with this number if one is given."""
    url = share_path(build, reverse("answer_puzzle", args=[puzzle]) if puzzle else "")
    return format_html('<a href="{}">{}</a>', url, _("Open in the builder")) if url else ""
