"""Whether a player may take a name, by signing up or by an operator's hand."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from arena_site.accounts import blocking
from arena_site.accounts.models import FormerName, Player
from arena_site.accounts.spelling import check_spelling, look_digest, name_key, skeleton


def checked_name(typed: str, for_player: int | None = None) -> str:
    """Returns the name as it would be stored, or raises ValidationError."""
    name: str = Player.normalize_username(typed)
    check_spelling(name)
    if {_bare(name_key(name)), _bare(skeleton(name))} & set(map(_bare, settings.ACCOUNT_USERNAME_BLACKLIST)):
        raise ValidationError(_("That name is reserved. Choose another."), "username_blacklisted")
    if blocking.WordFilter().blocks(name):
        raise ValidationError(blocking.REFUSAL, "username_blocked")
    others = Player.objects.exclude(pk=for_player or 0)
    alike = set(others.filter(Q(name_key=name_key(name)) | Q(name_skeleton=skeleton(name))).values_list("name_key"))
    if (name_key(name),) in alike:
        message = _("That name is taken. Names that differ only in capitals count as the same.")
        raise ValidationError(message, "username_taken")
    if alike:
        raise ValidationError(_("That name looks just like another player's. Choose another."), "username_alike")
    taken_away = FormerName.objects.filter(digest__in=[look_digest(name), look_digest(name_key(name))])
    if (taken_away | FormerName.objects.filter(name_key=name_key(name))).exclude(player=for_player or 0).exists():
        raise ValidationError(_("That name can no longer be used here. Choose another."), "username_taken_away")
    return name


def _bare(name: str) -> str:
    return re.sub("[._-]", "", name)
