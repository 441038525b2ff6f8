"""Reads ids and query strings, so that junk gets a 400 or a 404."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from arena_site.common.text import as_typed

LARGEST_ID = 10**15


class IdConverter:
    regex = "[1-9][0-9]{0,14}"

    def to_python(self, value: str) -> int:
        """Takes plain digits alone, where Django would also take "1.0", "+1" and "1_0"."""
        return int(value)

    def to_url(self, value: int) -> str:
        return str(value)


class BadParameter(BadRequest):
    """A 400 whose message is written for the player, and is shown on the error page."""


class QueryForm(forms.Form):
    """What a page takes from its query string. Every field may be left out, and then has its `initial` value."""

    @classmethod
    def read(cls, query: QueryDict) -> dict[str, Any]:
        return {name: _read(field, query, name) for name, field in cls.base_fields.items()}


class Number(forms.IntegerField):
    def __init__(self, lowest: int = 1, highest: int = LARGEST_ID, initial: int | None = None) -> None:
        sentence = gettext_lazy('"{name}" must be a whole number from {lowest} to {highest}.')
        advice = format_lazy(sentence, name="{name}", lowest=lowest, highest=highest)
        messages = dict.fromkeys(("invalid", "min_value", "max_value"), advice)
        super().__init__(required=False, min_value=lowest, max_value=highest, initial=initial, error_messages=messages)

    def to_python(self, value: str | None) -> int | None:
        """Plain digits alone, where Django would also take "1.0", "+1" and "1_0"."""
        text = (value or "").strip()
        if text and not (text.isascii() and text.isdecimal() and len(text) < 20):
            raise ValidationError(self.error_messages["invalid"])
        return super().to_python(text)


class Choice(forms.ChoiceField):
    def __init__(self, options: Collection[str], initial: str = "") -> None:
        sentence = gettext_lazy('"{name}" must be one of: {options}.')
        messages = {"invalid_choice": format_lazy(sentence, name="{name}", options=", ".join(options))}
        choices = [(option, option) for option in options]
        super().__init__(required=False, choices=choices, initial=initial, error_messages=messages)


class Switch(forms.TypedChoiceField):
    def __init__(self) -> None:
        messages = {"invalid_choice": gettext_lazy('"{name}" must be 1 or 0.')}
        choices = [(word, word) for word in ("1", "true", "0", "false")]
        super().__init__(required=False, choices=choices, coerce=_is_on, error_messages=messages)


class Search(forms.CharField):
    def __init__(self) -> None:
        advice = gettext_lazy("Search for plain text of 100 characters at most.")
        messages = dict.fromkeys(("max_length", "null_characters_not_allowed"), advice)
        super().__init__(required=False, max_length=100, initial="", error_messages=messages)

    def clean(self, value: Any) -> str:
        return as_typed(super().clean(value))


def _is_on(word: str) -> bool:
    return word in ("1", "true")


def _read(field: forms.Field, values: QueryDict, name: str) -> Any:
    try:
        value = field.clean(values.get(name))
    except ValidationError as error:
        raise BadParameter(error.messages[0].replace("{name}", name)) from None
    return field.initial if value in field.empty_values else value


# These functions use the same fields to read a single value from a POST.


def number(values: QueryDict, name: str, lowest: int = 1, highest: int = LARGEST_ID) -> int | None:
    found: int | None = _read(Number(lowest, highest), values, name)
    return found


def choice(values: QueryDict, name: str, options: Collection[str], default: str = "") -> str:
    found: str = _read(Choice(options, default), values, name)
    return found


def search_text(values: QueryDict, name: str = "q") -> str:
    found: str = _read(Search(), values, name)
    return found
