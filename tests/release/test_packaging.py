"""What pip needs in order to install an upgrade, and all that it imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.release import kept
from tests.services.harness import ROOT
from tests.test_layout import PACKAGES

VERSION = Version(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"])
LINES = (ROOT / "requirements.txt").read_text().splitlines()
REQUIRED = [Requirement(line) for line in LINES if not line.startswith("#")]


def test_the_version_is_above_the_last_kept_release_and_heads_the_changelog():
    assert VERSION.major > max(int(each.name[1:]) for each in kept.HERE.glob("v[0-9]*"))
    assert re.findall(r"^## Release (.+)", (ROOT / "CHANGELOG.md").read_text(), re.M)[0] == str(VERSION)


def test_every_library_that_is_imported_is_required():
    sources = [path.read_text() for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    modules = {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    modules |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    libraries = {each.partition(".")[0] for each in modules} - {*sys.stdlib_module_names, *PACKAGES}
    required, providers = {canonicalize_name(each.name) for each in REQUIRED}, packages_distributions()
    assert "requests" in libraries
    assert [each for each in libraries if not required & set(map(canonicalize_name, providers[each]))] == []


@pytest.mark.parametrize(
    ("system", "machine", "may_have_49"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_only_intel_macs_are_held_to_a_cryptography_that_has_a_wheel_for_them(system, machine, may_have_49):
    platform = {"sys_platform": system, "platform_machine": machine}
    limits = [each for each in REQUIRED if each.name == "cryptography"]
    limits = [each.specifier for each in limits if not each.marker or each.marker.evaluate(platform)]
    assert all("48.0.1" in each for each in limits)
    assert all("49.0.0" in each for each in limits) == may_have_49
