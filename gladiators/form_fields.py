"""The form field for the name of a contest or a club."""

from typing import Any

from django import forms

from gladiators.blocked_words import refusal_of_name
from gladiators.rules import names


class NameField(forms.CharField):
    """It follows the rules for a gladiator's name, blocked words included."""

    def clean(self, value: Any) -> str:
        name = names.tidy(super().clean(value))
        if fault := refusal_of_name(name):
            raise forms.ValidationError(fault)
        return name
