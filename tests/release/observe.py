"""Prints what an arena tells the outside, as JSON. It ran on each release's code, and runs on today's. Standard
input has the keys that the release's play script printed."""

import json
import sys
from datetime import datetime
from io import StringIO

import feedparser
import time_machine
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client, override_settings

from gladiators.rules.links import shared_build

CLASSES = ("villanova", "bronson", "barbarian", "olympus", "mars")
BOARDS = ("overall", *CLASSES, "players", "month", "opening")

keys = json.load(sys.stdin)
client = Client(headers={"Host": "localhost", "Accept-Language": keys.get("language", "en")})
if "language" in keys:
    override_settings(
        LANGUAGES=[*settings.LANGUAGES, (keys["language"], "Made-up")],
        LOCALE_PATHS=[keys["locale_folder"]],
        FORMAT_MODULE_PATH=[*settings.FORMAT_MODULE_PATH, "tests.languages.formats"],
    ).enable()
answers = {}
if "now" in keys:  # what is sealed depends on it
    time_machine.travel(datetime.fromisoformat(keys["now"]), tick=False).start()


def note(path, **query):
    cache.clear()  # of rate limits
    response = client.get(path, query)
    assert response.status_code == 200, f"{path} gave {response.status_code}"
    answers[path] = response.json() if "json" in response["Content-Type"] else response.text
    return answers[path]


def note_list(path):
    page = note(f"/api/v1/{path}?limit=40")
    items = list(page["items"])
    while page["next"]:
        page = note(f"/api/v1/{path}?limit=40&cursor={page['next']}")
        items += page["items"]
    return items


def exported(*options):
    call_command("export_history", *options, stdout=(export := StringIO()))
    return [json.loads(line) for line in export.getvalue().splitlines()]


def note_contests():
    """Returns the pages that they add."""
    answers["contests"] = exported("--contests")[len(answers["export"]) :]
    for cup in note_list("cups"):
        note(f"/api/v1/cups/{cup['id']}")
    days = range(1, note("/api/v1/puzzle")["number"] + 1)
    for number in days:
        note(f"/api/v1/puzzle?number={number}")
    for month in "2026-11", "2026-12":
        note(f"/api/v1/season?month={month}")
    fought = [each["id"] for each in answers["contests"] if each["record"] == "contest"]
    for pk in fought:
        note(f"{keys['contests'][pk - 1]}ties/1/1/1/log.json")
    feed = feedparser.parse(client.get(f"/news/feed/{keys['feed']}/").content)
    answers["feed"] = [{name: entry[name] for name in ("id", "title", "link", "updated")} for entry in feed.entries]
    pages = [*keys["contests"], *(f"/puzzle/{number}/" for number in days), f"/clubs/join/{keys['invitation']}/"]
    return [*pages, "/puzzle/", "/duels/", "/cups/", "/season/", "/clubs/1/", "/clubs/1/news/", "/news/"]


answers["export"] = exported()

# The audit reads every log. These show how one is told: every twentieth, and one of each sort.
battles = note_list("battles")
sorts = {(each["kind"], each["outcome"], any(each["luck"])): each for each in battles}
for battle in [*battles[::20], *sorts.values()]:
    note(f"/battles/{battle['id']}/log.json")
    note(f"/battles/{battle['id']}/log.txt")
    note(f"/api/v1/battles/{battle['id']}")
for gladiator in note_list("gladiators"):
    note(f"/gladiators/{gladiator['id']}/build.json")
    if gladiator["id"] % 10 == 1:
        note(f"/api/v1/gladiators/{gladiator['id']}")
        note_list(f"gladiators/{gladiator['id']}/battles")
for hour in note_list("hours")[::10]:
    note(f"/api/v1/hours/{hour['number']}")
for board in BOARDS:
    note_list(f"scoreboards/{board}")
note("/api/v1/titles")
for name in CLASSES:
    note(f"/api/v1/titles/{name}")
    note_list(f"titles/{name}/reigns")

note(f"/exhibitions/{keys['exhibition']}/log.json")
note(f"/exhibitions/{keys['exhibition']}/log.txt")
answers["shared build"] = shared_build(keys["share"]).to_data()

client.post("/accounts/login/", {"login": keys["player"], "password": keys["password"]})
own = note("/accounts/data.json", anyway=1)  # with the laurels of contests that are not yet watched
del own["last_signed_in"]  # just now

# A page may be redrawn, so long as it opens.
pages = ["/stable/", "/story/", f"/build/?share={keys['share']}", f"/exhibitions/{keys['exhibition']}/"]
pages += [f"/exhibitions/{keys['exhibition']}/charts/", "/battles/1/", "/hours/1/", "/hall-of-fame/", "/scoreboard/"]
pages += [f"/titles/{name}/" for name in CLASSES] + [f"/gladiators/{each['id']}/" for each in own["gladiators"]]
pages += note_contests() if "contests" in keys else []
if "nights" in keys:
    pages += ["/fight-night/", *(f"/fight-night/{number}/" for number in keys["nights"]), "/learn/", "/compete/"]
    pages += [f"/learn/{each['lesson']}/fights/1/" for each in own["lessons"]] + [f"/players/{keys['player']}/"]
    pages += [f"/gladiators/{each['id']}/career/" for each in own["gladiators"] if each["stage"] == "entered"]
answers["pages"] = {path: client.get(path).status_code for path in pages}

if "language" in keys:
    answers["language of pages"] = client.get("/rules/")["Content-Language"]
print(json.dumps(answers))
