import os
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from arena_site import settings_file

ROOT = Path(__file__).parents[1]


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Returns what a file adds to the environment."""

    def loaded(content, **environment):
        path = tmp_path / "arena.env"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        variables = {"ARENA_ENV_FILE": str(path), **environment}
        monkeypatch.setattr(os, "environ", variables)
        monkeypatch.setattr("environ.Env.ENVIRON", variables)
        settings_file.load()
        return {name: value for name, value in variables.items() if name != "ARENA_ENV_FILE"}

    return loaded


@pytest.mark.parametrize(
    "content",
    [
        "ARENA_SIGNUPS=invite  # for now",
        "ARENA_SIGNUPS='invite' # for now",
        'export ARENA_SIGNUPS = "invite"\t# for now\r\n',
        "# ARENA_SIGNUPS=open\n; or closed\n\n  ARENA_SIGNUPS=invite\n",
        *("ARENA_SIGNUPS=invite\r\n".encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
    ],
)
def test_a_file_as_people_save_it(load, content):
    assert load(content) == {"ARENA_SIGNUPS": "invite"}


@pytest.mark.parametrize(
    ("written", "value"),
    [("a#b", "a#b"), ("'a #b'", "a #b"), ('"a #b" # why', "a #b"), (r"a\b$c", r"a\b$c"), (" # none yet", "")],
)
def test_a_secret_keeps_its_odd_characters(load, written, value):
    assert load(f"ARENA_SECRET_KEY={written}") == {"ARENA_SECRET_KEY": value}


def test_the_environment_wins_and_other_programs_variables_pass(load):
    found = load("ARENA_SIGNUPS=open\nHTTPS_PROXY=http://proxy.invalid", ARENA_SIGNUPS="closed", ARENA_PORT="1")
    assert found == {"ARENA_SIGNUPS": "closed", "HTTPS_PROXY": "http://proxy.invalid", "ARENA_PORT": "1"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("\nARENA_SIGNUP=hunter2", "Line 2 .* Did you mean ARENA_SIGNUPS?"),
        ("arena_signups=hunter2", "Did you mean ARENA_SIGNUPS?"),
        ("SIGNUPS=hunter2", "Did you mean ARENA_SIGNUPS?"),
        ("ARENA_COLOUR=hunter2", "not a setting. Remove it"),
        ("ARENA_SIGNUPS: hunter2", "NAME=value"),
        ("ARENA_SECRET_KEY=hunter2é".encode("cp1252"), "Save it as UTF-8"),
    ],
)
def test_a_slip_is_named_and_its_value_is_not(load, content, words):
    with pytest.raises(ImproperlyConfigured, match=words) as refusal:
        load(content)
    assert "hunter2" not in str(refusal.value)


def test_a_slip_in_the_environment_is_named_too(load):
    with pytest.raises(ImproperlyConfigured, match=r"Did you mean ARENA_SIGNUPS?"):
        load("", ARENA_SIGNUP="closed")


@pytest.mark.parametrize("unit", ["arena.service", "arena@.service"])
def test_systemd_leaves_the_file_to_the_program(unit):
    text = (ROOT / "deploy" / unit).read_text()
    assert "EnvironmentFile" not in text
    assert "Environment=ARENA_ENV_FILE=/etc/arena.env" in text
