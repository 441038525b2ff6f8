"""Finds the text that a translation would leave in English."""

import re
from html.parser import HTMLParser

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club
from gladiators.models import Gladiator
from tests.languages.made_up import CLOSING, OPENING

_READ_OUT = {"alt", "aria-label", "aria-valuetext", "data-label", "hx-confirm", "label", "placeholder", "title"}
_META_READ_OUT = {"description", "og:title", "og:description"}
_NEVER_TRANSLATED = {"bdi", "code", "samp", "script", "style", "textarea"}
_EMPTY_ELEMENTS = {"br", "hr", "img", "input", "link", "meta"}
_URL = re.compile(rf"https?://[^\s{CLOSING}]+")
_ISOLATED_NAME = re.compile("\u2068.*?\u2069")
_MARKED = re.compile(f"{OPENING}[^{OPENING}{CLOSING}]*{CLOSING}")


class Page(HTMLParser):
    """Parts a page into what a player reads, the names in it, and its markup."""

    def __init__(self, html):
        super().__init__()
        self.text, self.attributes, self.names, self.markup, self._open = "", [], set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        values = {name: value or "" for name, value in attrs}
        is_a_name = tag in _NEVER_TRANSLATED or values.get("translate") == "no"
        is_a_summary = _META_READ_OUT & {values.get("name"), values.get("property")}
        for name, value in values.items():
            is_for_a_script = name.startswith("data-") and re.match(rf"{OPENING}|[A-Z][a-z]+\b", value)
            if not (name in _READ_OUT or is_for_a_script or (is_a_summary and name == "content")):
                self.markup.append((tag, name, value))
            elif not is_a_name:
                self.attributes.append(re.sub(r"\{\w+\}", "", value))
        if tag not in _EMPTY_ELEMENTS:
            self._open.append((tag, is_a_name))

    def handle_endtag(self, tag):
        while tag in (each for each, _ in self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, data):
        if not any(is_a_name for _, is_a_name in self._open):
            self.text += f" {data}"
        elif self._open[-1][0] == "bdi":
            self.names.add(data.strip())


def unmarked_in_page(html, names=()):
    page = Page(html)
    return unmarked_in_text("\n".join([page.text, *page.attributes]), {*page.names, *names})


def unmarked_in_text(text, names=()):
    """Lists the English in text of the made-up language. Names and URLs are never translated."""
    text = _ISOLATED_NAME.sub("", _URL.sub("", text))
    for name in sorted({*names, *_stored_names(), "The Arena"} - {""}, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "", text) if name in text else text
    # English that fills a placeholder is inside the wrapping, and is known by its plain vowels.
    found = set(re.findall(r"\w*[aeiouAEIOU]\w*", text))
    while _MARKED.search(text):
        text = _MARKED.sub("", text)
    return sorted(found | set(re.findall(r"[A-Za-z]+", text)))


def _stored_names():
    yield from Player.objects.values_list("username", flat=True)
    yield from Club.objects.values_list("name", flat=True)
    for gladiator in Gladiator.objects.all():
        yield from (gladiator.name, gladiator.motto, *(attack.name for attack in gladiator.build.attacks))
