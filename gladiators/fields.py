from typing import Any

from django import forms

from gladiators.censoring import refusal_of_name
from gladiators.rules import names


class NameField(forms.CharField):
    """A contest's or a club's."""

    def clean(self, value: Any) -> str:
        name = names.tidy(super().clean(value))
        if fault := refusal_of_name(name):
            raise forms.ValidationError(fault)
        return name
