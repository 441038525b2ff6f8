import json
import re

import pytest
from hypothesis import given

from gladiators.rules.build_file import read_build, write_build
from gladiators.rules.pasted_json import LARGEST_FILE
from gladiators.rules.problems import InvalidBuild
from tests import examples, strategies

CLEAN = examples.build_path("duelist").read_text().replace("Duelist", "Duéliste 🤺")

SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "byte-order mark in a paste": "\ufeff" + CLEAN,
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "keys in capitals": re.sub(r'"\w+":', lambda key: key[0].upper(), CLEAN),
    "values in capitals": CLEAN.replace("physical", "Physical").replace("psi", "PSI"),
    "spaces around keys and values": re.sub(r'"([^"]+)"', r'" \1  "', CLEAN),
    "numbers in quotes": re.sub(r"\d+", r'"\g<0>"', CLEAN),
    "numbers with a point": re.sub(r"\d+", r"\g<0>.0", CLEAN),
    "Defence": CLEAN.replace("defense", "Defence"),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n"),
    "code fence": f"```json\n{CLEAN}\n```\n",
    "bare fence with CRLF": f"\r\n```\r\n{CLEAN}\r\n```",
    "tilde fence in UTF-16": f"~~~\n{CLEAN}~~~".encode("utf-16"),
    "escapes": json.dumps(json.loads(CLEAN)),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "as large as may be": CLEAN.encode().ljust(LARGEST_FILE),
}
REFUSED = {
    "nothing": (" \n", "empty", "empty"),
    "cut off": (CLEAN[:60], "not_json", "line 5"),
    "fenced and broken": ('```json\n{\n"name" 1}\n```', "not_json", "line 3"),
    "two builds": (CLEAN + CLEAN, "not_json", "already ended"),
    "trailing comma": (CLEAN.replace(": 4\n", ": 4,\n"), "not_json", "trailing comma"),
    "comment": ("// mine\n" + CLEAN, "not_json", "line 1.*comment"),
    "a list": ("[1]", "not_an_object", "one JSON object"),
    "Latin-1": ('{"name": "Duéliste"}'.encode("latin-1"), "encoding", "UTF-8"),
    "too large": (CLEAN.encode().ljust(LARGEST_FILE + 1), "too_large", "64 KB"),
    "one level too deep": (CLEAN.replace("49", "[49]"), "too_deep", "nested"),
    "bottomless": ("[" * 60_000, "too_deep", "nested"),
    "absurd exponent": (CLEAN.replace("126", "1e" + "9" * 30), "not_json", "too large"),
    "endless digits": (CLEAN.replace("126", "9" * 5000), "too_high", "Health"),
    "misspelt key": (CLEAN.replace("toughness", "tuffness"), "unknown_key", '"tuffness".*"toughness"'),
    "misspelt attack key": (CLEAN.replace("power", "pwer"), "unknown_key", 'Attack 1: .*"pwer".*"power"'),
    "misplaced key": (CLEAN.replace("defiance", "speed"), "unknown_key", "inside an attack"),
    "repeated key": (CLEAN.replace("defiance", "defense"), "repeated_key", '"defense"'),
    "repeated in another spelling": (CLEAN.replace("defiance", "Defence"), "repeated_key", '"Defence".*"defense"'),
    "no health": (CLEAN.replace('"health": 126,', ""), "blank", "Health is missing"),
    "one attack without a list": ('{"name": "Solo", "health": 1, "attacks": {"name": "Jab"}}', "not_a_list", "list"),
}


@given(strategies.builds())
def test_any_legal_build_round_trips(build):
    assert read_build(write_build(build)) == read_build(write_build(build).encode()) == build


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(way):
    assert read_build(SAVED[way]).to_data() == json.loads(CLEAN)


def test_traits_left_out_are_nought():
    data = examples.build_data()
    build = read_build(json.dumps({key: data[key] for key in ("name", "attacks", "health")}))
    assert build.to_data() == dict.fromkeys(data, 0) | {key: data[key] for key in ("name", "attacks", "health")}


@pytest.mark.parametrize("way", REFUSED)
def test_refusals_say_what_is_wrong(way):
    content, code, words = REFUSED[way]
    with pytest.raises(InvalidBuild, match=words) as refusal:
        read_build(content)
    assert refusal.value.problems[0].code == code


def test_a_file_of_junk_keys_gets_a_short_message():
    with pytest.raises(InvalidBuild, match="And 2988 more") as refusal:
        read_build(json.dumps({f"key\x1b{number}": 0 for number in range(3000)}))
    assert len(str(refusal.value)) < 1500
    assert str(refusal.value).isprintable()
