"""How entries, trophies and puzzle scores are shown, wherever they appear."""

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from arena_site.contests.models import Entry
from arena_site.contests.rules import limits, seasons
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.trials import MOST_STARS
from gladiators.rules.build import Build
from gladiators.sharing import share_path
from gladiators.tags import house_mark, owner_mark

register = template.Library()

_CUP_FINISHES = {1: "Winner", 2: "Runner-up", 3: "Semi-finalist", 5: "Quarter-finalist"}


@register.filter
def as_score(tenths: int) -> str:
    return f"{tenths / 10:.1f}%"


def star_marks(earned: int) -> str:
    return "★" * earned + "☆" * (MOST_STARS - earned)


@register.simple_tag
def stars(earned: int) -> SafeString:
    label = f"{earned} of {MOST_STARS} stars"
    return format_html('<span class="stars" role="img" aria-label="{}">{}</span>', label, star_marks(earned))


@register.filter
def entrant(entry: Entry, address: str = "") -> SafeString:
    """A revealed entry's name and owner. Load the owner with it."""
    name = format_html("<bdi>{}</bdi>", entry.name)
    name = format_html('<a class="name" href="{}">{}</a>', address, name) if address else format_html("<b>{}</b>", name)
    return format_html("{}{}{}", name, house_mark(entry), owner_mark(entry))


@register.filter
def finish(rank: int, kind: str) -> str:
    if kind == Format.CUP:
        return _CUP_FINISHES.get(rank, f"Last {2 * (rank - 1)}")
    return "Winner" if rank == 1 else f"{ordinal(rank)} place"


@register.simple_tag
def trophy(kind: str) -> SafeString:
    return format_html('<img class="trophy" src="{}" alt="" width="80" height="80">', static(f"trophies/{kind}.svg"))


@register.simple_tag
def season_points() -> dict[str, int]:
    points = {feat.value: points for feat, points in seasons.POINTS.items()}
    return points | {"most_from_titles": seasons.MOST_FROM_TITLES_A_DAY}


@register.simple_tag
def contest_limits() -> dict[str, object]:
    return vars(limits)


@register.simple_tag
def open_in_builder(build: Build, puzzle: int | None = None) -> str:
    """Against the bosses of the `puzzle` with this number or, with none, in the workshop."""
    address = share_path(build, reverse("answer_puzzle", args=[puzzle]) if puzzle else "")
    return format_html('<a href="{}">Open in the builder</a>', address) if address else ""
