"""The forms for sending a challenge and for hosting a cup or a league."""

from typing import Any
from uuid import uuid4

from django import forms
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena_site.accounts.models import Player
from arena_site.accounts.spelling import name_key
from arena_site.clubs.models import Club
from arena_site.common.text import as_typed
from arena_site.contests.rules import limits
from arena_site.contests.rules.formats import Format
from arena_site.contests.services import hosting
from gladiators.form_fields import NameField
from gladiators.rules.twists import OPEN, TWISTS


def _kind_choices() -> list[tuple[str, str]]:
    return [
        (Format.CUP.value, _("Cup: a knock-out, for up to %(limit)s") % {"limit": limits.MOST_IN_A_HOSTED_CUP}),
        (Format.LEAGUE.value, _("League: everyone meets, for up to %(limit)s") % {"limit": limits.MOST_IN_A_LEAGUE}),
    ]


def _twist_choices() -> list[tuple[str, str]]:
    return [(each.key, format_html("<b>{}</b> {}", each.name, each.rule)) for each in TWISTS.values()]


class TwistField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=gettext_lazy("Twist"),
            choices=_twist_choices,
            coerce=TWISTS.__getitem__,
            initial=OPEN.key,
            widget=forms.RadioSelect,
        )


class PlayerField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=100, required=False, **options)

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        player = Player.objects.filter(name_key=name_key(as_typed(name)), has_left=False).first() if name else None
        if name and player is None:
            raise forms.ValidationError(_("No player has that name."))
        return player


class ChallengeForm(forms.Form):
    against = PlayerField(
        label=gettext_lazy("Player (optional)"),
        help_text=gettext_lazy("Leave it empty to get a link that anyone can answer."),
    )
    twist = TwistField()


class HostForm(forms.Form):
    name = NameField(label=gettext_lazy("Name"))
    kind = forms.TypedChoiceField(label=gettext_lazy("Kind"), choices=_kind_choices, coerce=Format)
    twist = TwistField()
    hours = forms.IntegerField(
        label=gettext_lazy("Hours until entries close"),
        help_text=gettext_lazy("1 means at the start of the next hour."),
        widget=forms.TextInput({"inputmode": "numeric"}),  # A number field would drop other scripts' digits.
        initial=24,
        min_value=1,
        max_value=limits.MOST_HOURS_AHEAD,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), lazy(hosting.hours_advice, str)()),
    )
    token = forms.UUIDField(initial=uuid4, required=False, widget=forms.HiddenInput)

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clubs = Club.objects.of(player)
        if clubs or self.data.get("club"):
            self.fields["club"] = forms.ModelChoiceField(
                clubs, label=_("Open to"), empty_label=_("Anyone with the link"), required=False
            )
