"""Template tags that show a gladiator: its name, owner, record and pictures."""

from typing import Protocol

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.common.tags import icon
from gladiators.models import Gladiator
from gladiators.rules.build import BODY_TRAITS, Attack, Build, Trait
from gladiators.rules.figure import figure_svg
from gladiators.rules.portrait import portrait_svg, swatch_svgs
from gladiators.rules.starters import Starter

register = template.Library()

_POSE_BY_STYLE = {
    "heavy-hitter": "wind-up",
    "blur": "strike",
    "fortress": "deflect",
    "dancer": "dodge",
    "arsenal": "project",
    "survivor": "cheer",
}


class Tallied(Protocol):
    wins: int
    losses: int
    draws: int


class Owned(Protocol):
    """A gladiator, or a contest's entry."""

    @property
    def owner(self) -> Player | None: ...

    @property
    def is_house(self) -> bool: ...


@register.simple_tag
def house_mark(gladiator: Owned) -> str:
    if not gladiator.is_house:
        return ""
    # Translators: This marks a gladiator that belongs to the computer.
    return format_html(' <span class="tag house">{}</span>', _("Computer"))


@register.filter
def linked_name(gladiator: Gladiator, url: str = "") -> SafeString:
    """Returns its name, marked if it is the house's. The link is to its page unless another URL is given."""
    url = url or gladiator.get_absolute_url()
    link = '<a class="name" href="{}"><bdi>{}</bdi></a>{}'
    return format_html(link, url, gladiator.listed_name, house_mark(gladiator))


@register.simple_tag
def owner_mark(gladiator: Owned) -> str:
    """Names its owner, since names need not be unique. Load the owner with it, or each use costs a query."""
    owner = gladiator.owner
    if owner is None:
        return ""
    by = format_html(_("by <bdi>{player}</bdi>"), player=player_name(owner))
    return format_html(' <span class="by">{}</span>', by)


@register.filter
def linked_name_and_owner(gladiator: Gladiator, url: str = "") -> SafeString:
    return format_html("{}{}", linked_name(gladiator, url), owner_mark(gladiator))


@register.simple_block_tag
def person(content: str, gladiator: Gladiator, with_owner: bool = True) -> SafeString:
    """A row's portrait and name, with whatever the block adds after the name."""
    name = linked_name_and_owner(gladiator) if with_owner else linked_name(gladiator)
    return format_html('<span class="person">{}<span>{} {}</span></span>', face(gladiator), name, content)


@register.filter
def player_link(player: Player) -> str:
    if player.has_left:
        return player_name(player)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', player.get_absolute_url(), player.username)


@register.filter
def player_name(player: Player) -> str:
    return _("Former Player") if player.has_left else player.username


@register.filter
def record(tally: Tallied) -> str:
    return f"{tally.wins}–{tally.losses}–{tally.draws}"


@register.simple_tag
def face(subject: Gladiator | Build) -> SafeString:
    """An entered gladiator's portrait is a cacheable image. A draft's is private, so it is drawn in place."""
    if isinstance(subject, Gladiator) and subject.is_entered:
        url = reverse("portrait", args=[subject.pk])
        return format_html('<img class="face" src="{}" alt="" width="120" height="120" loading="lazy">', url)
    build = subject.build if isinstance(subject, Gladiator) else subject
    return format_html('<span class="face">{}</span>', mark_safe(portrait_svg(build)))


@register.simple_tag
def figure(build: Build, pose: str = "ready") -> SafeString:
    """Draws the whole gladiator. The page needs `figure.css`, which has the poses."""
    return format_html('<span class="figure" data-pose="{}">{}</span>', pose, mark_safe(figure_svg(build)))


@register.filter
def swatches(part: str) -> list[SafeString]:
    return [mark_safe(each) for each in swatch_svgs(part)]


@register.filter
def pose(starter: Starter) -> str:
    return _POSE_BY_STYLE.get(starter.key, "ready")


@register.simple_tag
def attack_label(attack: Attack) -> SafeString:
    kind = attack.attack_type
    return format_html('<span class="{}">{} <bdi>{}</bdi></span>', kind, icon(kind), attack.name or _("Unnamed"))


@register.filter
def body_levels(build: Build) -> list[tuple[Trait, int]]:
    return [(trait, build.level(trait.key)) for trait in BODY_TRAITS]
