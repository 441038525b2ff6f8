"""Builds as chat apps and editors leave them."""

import json
import re

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from gladiators.rules.build_file import read_build
from gladiators.rules.links import share_token
from gladiators.rules.problems import InvalidBuild
from tests import examples

CLEAN = examples.build_path("duelist").read_text()
ONE_LINE = json.dumps(json.loads(CLEAN))
LINK = f"https://arena.example.org/build/?share={share_token(examples.build('duelist'))}"

PASTED = {
    "no-break indents": CLEAN.replace("  ", "\u00a0\u00a0"),
    "no-break spaces everywhere": CLEAN.replace(" ", "\u00a0"),
    "no-break spaces in names alone": CLEAN.replace("Gilded ", "Gilded\u00a0"),
    "wide spaces": CLEAN.replace(": ", ":\u3000"),
    "marks around it": f"\u200b\u202a{CLEAN}\u202c\ufeff",
    "a mark on each line": CLEAN.replace("\n", "\u200e\n"),
    "marks in keys and values": CLEAN.replace("health", "\u200bhealth").replace("psi", "psi\u2060"),
    "line separators": CLEAN.replace("\n", "\u2028"),
    "curly quotes": re.sub(r'"([^"]*)"', r"“\1”", CLEAN),
    "German quotes": re.sub(r'"([^"]*)"', r"„\1“", CLEAN),
    "a reply": "".join(f"> {line}\n" for line in CLEAN.splitlines()),
    "a reply to a reply, fenced": "".join(f">> {line}\r\n" for line in f"```json\n{CLEAN}```".splitlines()),
    "a block quote": f">>> {CLEAN}",
    "backticks": f"`{ONE_LINE}`",
    "a fence on one line": f"```json {ONE_LINE}```",
    "a mark before a fence": f"\u200b```\n{CLEAN}```",
    "straight quotes around it": f'"{CLEAN}"',
    "single quotes around it": f"'{ONE_LINE}'",
    "curly quotes around it": f"“{ONE_LINE}”",
    "a spreadsheet's cell": '"' + CLEAN.replace('"', '""') + '"',
    "a string of JSON": json.dumps(CLEAN),
    "brackets and a full stop": f"({ONE_LINE}).",
    "our link over two lines": f"{LINK[:70]}\r\n{LINK[70:]}\nHave fun",
    **{f"our link and {count} underscores": f"_{LINK}{'_' * count}" for count in range(1, 5)},
    "our link": LINK,
    "our link in a sentence": f"Try this ({LINK}).\n",
    "our link with a mark in it": f"<{LINK[:60]}\u200b{LINK[60:]}>",
}
REFUSED = {
    "words before": (f"Here it is:\n{CLEAN}", r'line 1, column 1: It has "H", but a build starts with \{'),
    "words after": (f"{CLEAN}enjoy", 'line 29, .*"e", but the build has already ended'),
    "single quotes": (CLEAN.replace('"', "'"), "line 2, .*a single quote, but a key in double quotes"),
    "half curled": (CLEAN.replace('"name"', '"name”', 1), "line 2, .*the curly quote ”"),
    "a wide colon": (CLEAN.replace(":", "：", 1), r"line 2, .*U\+FF1A \(fullwidth colon\), but a colon"),
    "a missing comma": (CLEAN.replace("14,", "14", 1), "a comma or a closing bracket"),
    "a missing quote": (CLEAN.replace('Duelist"', "Duelist"), "line 2, .*a line break"),
    "cut off": (CLEAN[:-3], "ends before the build does"),
    "a mark in a name": (CLEAN.replace("Gilded", "Gilded\u200e"), r"Line 5: .*U\+200E"),
    "a tab in a name": (CLEAN.replace("Gilded ", "Gilded\\t"), r"Line 5: .*U\+0009"),
    "a quote that is never closed": ('"' + '\\"' * 30_000, "line 1, .*a quote"),
    "old line ends": (CLEAN.replace("14,", "14;", 1).replace("\n", "\r"), "line 21"),
    "Windows-1252": (CLEAN.replace("Gilded", "Gildéd").encode("cp1252"), "line 5 has the byte E9"),
    "half a link": (LINK[:-9], "link is damaged"),
    "another link": ("https://arena.example.org/battles/3/", "holds no build"),
    "a motto": (CLEAN.replace('"name"', '"motto": "Hi", "name"', 1), r'"motto"\. Remove it'),
}


@pytest.mark.parametrize("way", PASTED)
def test_it_gives_the_clean_build(way):
    assert read_build(PASTED[way], to_save=True) == examples.build("duelist")


@pytest.mark.parametrize("way", REFUSED)
def test_a_refusal_names_the_character_and_its_line(way):
    text, words = REFUSED[way]
    with pytest.raises(InvalidBuild, match=words) as refusal:
        read_build(text)
    assert not re.search("Expecting|delimiter|Extra data|Invalid", str(refusal.value))


@pytest.mark.parametrize("name", ["No\u00a0Break", "“Big” Al", "> Me <", "{a} `b` ?share=1x", 'Say ""hi""', "👩‍🚀 Go"])
def test_a_clean_file_keeps_its_names(name):
    assert read_build(json.dumps(examples.build_data() | {"name": name}, ensure_ascii=False, indent=1)).name == name


def test_check_build_refuses_a_name_that_cannot_be_seen_but_the_file_can_still_fight(tmp_path, capsys):
    path = tmp_path / "blank.json"
    path.write_text(CLEAN.replace("Duelist", "\u3164" * 3))
    with pytest.raises(CommandError, match=r"Line 2: Invisible characters such as U\+3164"):
        call_command("check_build", path)
    call_command("fight", path, path)
    assert "Round 1" in capsys.readouterr().out


@given(st.integers(0, len(CLEAN)), st.text('"“”\\\u00a0\u200b>`{}\n\x00', max_size=6))
def test_any_damage_gives_a_build_or_a_printable_message(place, junk):
    try:
        outcome = read_build(CLEAN[:place] + junk + CLEAN[place:]).attacks[0].attack_type
    except InvalidBuild as error:
        outcome = str(error)
    assert outcome.isprintable()
