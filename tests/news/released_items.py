"""One item for each sentence of the news, with the `detail` that earlier releases stored for it."""

from importlib import import_module

from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.hourly.rules.orders import Refusal
from arena_site.news.models import Item, Topic
from tests import site
from tests.contests.arenas import challenge, club, host, player

WHEN = "2026-11-30T19:00:00+00:00"
DETAILS = {
    **dict.fromkeys((Topic.BILLED, Topic.ON_THE_BILL, Topic.OFFERED, Topic.NIGHTS_BILL, Topic.FIGHT_SOON), (WHEN,)),
    Topic.NIGHT_OVER: ["1"],
    Topic.CARD_READY: ["1"],
    MilestoneKind.MOVED_UP: ["", "7 3"],
    Topic.HUNTED: ["", "0.250000"],
    Topic.TURNED_DOWN: list(Refusal),
    Topic.STAYS: ["heir_refused"],
    Topic.RENAMED: ["gladiator", "player", "entry", "answer", "contest", "club"],
    Topic.LAPSED: ["", "link", "gone", "paused"],
    Topic.CALLED_OFF: ["", "few", "host", "founder", "closed"],
    Topic.HOSTED: ["", "level"],
    Topic.WON: ["1"],
    Topic.PLACED: ["2", "3", "5", "9"],
    Topic.SEASON: ["202611"],
    Topic.LAUREL: ["first-win"],
    Topic.LEFT: ["", "removed", "closed"],
    Topic.TOOK_OVER: ["", "hook"],
    Topic.HOOK_OFF: ["", "club"],
}
ONLY_FOR_CLUBS = {Topic.NIGHTS_BILL, Topic.NIGHT_OVER, Topic.JOINED, Topic.PODIUM}
ALSO_FOR_CLUBS = {
    *(
        MilestoneKind.TITLE_WON,
        MilestoneKind.BELT,
        Topic.CHALLENGED,
        Topic.DUEL_FOUGHT,
        Topic.OPENED,
        Topic.CALLED_OFF,
        Topic.WON,
    ),
    *(Topic.SEASON, Topic.LAUREL, Topic.LEFT),
}
OF_DUELS = {Topic.CHALLENGED, Topic.DUEL_FOUGHT, Topic.DECLINED, Topic.LAPSED}
BOUT_KINDS = {
    Topic.NIGHTS_BILL: ["title", "dispute"],
    Topic.NIGHT_OVER: ["won title", "won defense", "won belt", "drawn"],
}

params_of = import_module("arena_site.news.migrations.0008_item_params").params_of


def every_item():
    """Returns unsaved items for Ann and her club, by topic, `detail` and whether they are the club's."""
    ann, office = player("Ann"), club("Ann", "Bob")
    fighters = [site.draft(ann, name=name) for name in ("Hers", "Hunter", "Third")]
    cup, named_duel, open_duel = host(hours=99), challenge("Bob", "Ann", taunt="Bob"), challenge("Ann")

    coming = {"starts_at": WHEN, "opponents": [fighters[1].pk]}
    # No release stored these as a `detail`.
    later = {
        (Topic.MONTH, ""): {"month": 202611},
        (Topic.PODIUM, ""): {"month": 202611, "players": [[ann.pk, 7]]},
        (Topic.PICKS, ""): {"hour": 1, "points": 70},
        (Topic.GHOSTS, ""): {"gauntlet": 1, "wins": 1, "fights": 3},
        (Topic.NIGHT_OVER, "with picks"): {"hour": 1, "players": [[ann.pk, 70]]},
        (Topic.HUNTED, "with plans"): {"chance": 0.25, "has_plans": True},
        (Topic.ON_THE_BILL, "with a new opponent"): coming | {"has_a_new_opponent": True},
        (Topic.FIGHT_SOON, "with plans"): coming,
    }

    def item(topic, detail, is_the_clubs):
        duel = open_duel if detail == "link" else named_duel
        return Item(
            player=None if is_the_clubs else ann,
            club=office if is_the_clubs else None,
            topic=topic,
            params=later.get((topic, detail)) or (params_of(topic, detail) if detail else {}),
            actor=None if detail == "level" else ann,
            gladiator=fighters[0],
            hunter=fighters[1],
            contest=duel if topic in OF_DUELS else cup,
            about_club=None if topic == Topic.HOOK_OFF and not detail else office,
            weight_class="bronson",
            bouts=[["bronson", kind, [each.pk for each in fighters]] for kind in BOUT_KINDS.get(topic, ())] or None,
        )

    keys = [(topic, detail) for topic in (*MilestoneKind, *Topic) for detail in DETAILS.get(topic, [""])]
    keys += [key for key in later if key not in keys]
    for_ann = [(topic, detail, False) for topic, detail in keys if topic not in ONLY_FOR_CLUBS]
    for_the_club = [
        (topic, detail, True)
        for topic, detail in keys
        if topic in ONLY_FOR_CLUBS | ALSO_FOR_CLUBS and not (topic == Topic.LEFT and detail)
    ]
    return {key: item(*key) for key in (*for_ann, *for_the_club)}
