from typing import Any
from uuid import uuid4

from django import forms
from django.utils.html import format_html

from arena_site.accounts.models import Player
from arena_site.accounts.spelling import name_key
from arena_site.clubs.models import Club
from arena_site.common.text import as_typed
from arena_site.contests.playing import hosting
from arena_site.contests.rules import limits
from arena_site.contests.rules.formats import Format
from gladiators.fields import NameField
from gladiators.rules.twists import OPEN, TWISTS

_KINDS = {
    Format.CUP.value: f"Cup: a knock-out for up to {limits.MOST_IN_A_HOSTED_CUP}",
    Format.LEAGUE.value: f"League: all play all, up to {limits.MOST_IN_A_LEAGUE}",
}


class TwistField(forms.TypedChoiceField):
    def __init__(self) -> None:
        choices = [(each.key, format_html("<b>{}</b> {}", each.name, each.rule)) for each in TWISTS.values()]
        super().__init__(choices=choices, coerce=TWISTS.__getitem__, initial=OPEN.key, widget=forms.RadioSelect)


class PlayerField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=100, required=False, **options)

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        player = Player.objects.filter(name_key=name_key(as_typed(name)), has_left=False).first() if name else None
        if name and player is None:
            raise forms.ValidationError("No player has that name.")
        return player


class ChallengeForm(forms.Form):
    against = PlayerField(
        label="Player (optional)", help_text="Leave it empty for a link that the first to answer takes."
    )
    twist = TwistField()


class HostForm(forms.Form):
    name = NameField(label="Name")
    kind = forms.TypedChoiceField(choices=_KINDS, coerce=Format)
    twist = TwistField()
    hours = forms.IntegerField(
        label="Hours until entries close",
        help_text="They close as an hour starts, so 1 means the next. You can bring it forward later.",
        widget=forms.TextInput({"inputmode": "numeric"}),  # a number field would drop other scripts' digits
        initial=24,
        min_value=1,
        max_value=limits.MOST_HOURS_AHEAD,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), hosting.HOURS_ADVICE),
    )
    token = forms.UUIDField(initial=uuid4, required=False, widget=forms.HiddenInput)

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clubs = Club.objects.of(player)
        if clubs or self.data.get("club"):
            self.fields["club"] = forms.ModelChoiceField(
                clubs, label="Open to", empty_label="Anyone who has its link", required=False
            )
