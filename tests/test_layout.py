"""What no linter holds: the way templates depend on each other, and how stylesheets are laid out."""

import re

import pytest

from tests.services.harness import ROOT

TEMPLATES = ROOT / "templates"
LAYERS = ["partials", "account", "gladiators", "combat", "titles", "hourly", "clubs", "contests", "news", "pages"]
"""Each folder may use those before it."""


def layer(name):
    folder, _, rest = name.partition("/")
    return LAYERS.index(folder) if rest else 0


def test_templates_point_one_way():
    uses = [
        (path.relative_to(TEMPLATES).as_posix(), used)
        for path in TEMPLATES.rglob("*.html")
        for used in re.findall(r'{% (?:include|extends) "(.*?)"', path.read_text())
    ]
    assert ("pages/workshop.html", "gladiators/builder.html") in uses
    assert [(name, used) for name, used in uses if layer(used) > layer(name)] == []


@pytest.mark.parametrize("path", sorted((ROOT / "static/css").rglob("*.css")), ids=lambda path: path.name)
def test_a_stylesheet_has_one_declaration_a_line(path):
    lines = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S).splitlines()
    assert [line for line in lines if len(line) > 120 or re.search(r"[;{}].*\S", line.strip())] == []
