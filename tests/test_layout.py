"""What no linter holds: the way views and templates depend on each other, and stylesheets' layout."""

import re

import grimp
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
    {"clubs", "workshop"},
    {"fight_night"},
    {"contests"},
    {"lessons", "gauntlet"},
    {"laurels"},
    {"news"},
    {"notifications"},
    {"pages", "player_pages", "gladiator_pages", "club_pages", "admin_site"},
]
"""Each folder may use itself, and those of the layers before its own."""


def may_use(name, used):
    folders = [each.partition("/")[0] if "/" in each else "" for each in (name, used)]
    own, other = (next(place for place, layer in enumerate(LAYERS) if each in layer) for each in folders)
    return other < own or other == 0 or folders[0] == folders[1]


def package_of(module):
    return module.removeprefix("arena_site.").partition(".")[0]


def test_no_package_imports_the_views_of_another():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    views = [module for module in graph.modules if re.search(r"[._]views(\.|$)", module)]
    imports = [(importer, module) for module in views for importer in graph.find_modules_that_directly_import(module)]
    assert ("combat.urls", "combat.views") in imports
    assert [(importer, module) for importer, module in imports if package_of(importer) != package_of(module)] == []


def test_no_command_is_defined_twice():
    names = [path.stem for top in PACKAGES for path in (ROOT / top).glob("**/management/commands/[a-z]*.py")]
    assert "run_hour" in names
    assert len(names) == len(set(names))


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
