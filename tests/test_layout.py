"""What no linter holds: the size of packages, the way templates depend on each other, and stylesheets' layout."""

import re

import pytest

from tests.services.harness import ROOT

PACKAGES = "arena_site", "gladiators", "combat", "titles"
TEMPLATES = ROOT / "templates"
LAYERS = [
    {"", "partials", "admin"},
    {"account"},
    {"gladiators"},
    {"combat"},
    {"titles"},
    {"hourly"},
    {"clubs", "nights", "workshop"},
    {"contests"},
    {"lessons"},
    {"laurels"},
    {"news"},
    {"pages", "players", "profiles", "clubhouse", "operating"},
]
"""Each folder may use itself, and those of the layers before its own."""
MOST_MODULES = 15


def may_use(name, used):
    folders = [each.partition("/")[0] if "/" in each else "" for each in (name, used)]
    own, other = (next(place for place, layer in enumerate(LAYERS) if each in layer) for each in folders)
    return other < own or other == 0 or folders[0] == folders[1]


def test_no_package_but_one_of_rules_is_crowded():
    packages = [path.parent for top in PACKAGES for path in (ROOT / top).rglob("__init__.py")]
    sizes = {each: len(list(each.glob("[a-z]*.py"))) for each in packages if each.name != "rules"}
    assert {each: size for each, size in sizes.items() if size > MOST_MODULES} == {}


def test_no_command_is_defined_twice():
    names = [path.stem for top in PACKAGES for path in (ROOT / top).glob("**/management/commands/[a-z]*.py")]
    assert ("run_hour" in names, len(names)) == (True, len(set(names)))


def test_templates_point_one_way():
    uses = [
        (path.relative_to(TEMPLATES).as_posix(), used)
        for path in TEMPLATES.rglob("*.html")
        for used in re.findall(r'{% (?:include|extends) "(.*?)"', path.read_text())
    ]
    assert ("workshop/workshop.html", "workshop/builder.html") in uses
    assert [(name, used) for name, used in uses if not may_use(name, used)] == []


@pytest.mark.parametrize("path", sorted((ROOT / "static/css").rglob("*.css")), ids=lambda path: path.name)
def test_a_stylesheet_has_one_declaration_a_line(path):
    lines = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S).splitlines()
    assert [line for line in lines if len(line) > 120 or re.search(r"[;{}].*\S", line.strip())] == []
