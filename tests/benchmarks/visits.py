"""What a probe does as a reader of pages. The tests of query counts go through the same list."""

import time
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.db.models import Count
from django.test import Client, modify_settings, override_settings
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.api.arena_endpoints import DEFAULT_LIMIT
from arena_site.clubs.models import Club
from arena_site.common.paging import PAGE_SIZE
from arena_site.contests.models import Contest, Puzzle, State
from arena_site.fight_night.past_lineup import nights_with_bouts_marked
from arena_site.hourly.models import Standing
from arena_site.hourly.standing_queries import SORTS
from arena_site.hourly.views import scoreboard
from arena_site.news.models import Item
from combat.models import Battle, Hour, Record
from combat.rules.meetings import Kind
from gladiators.models import Gladiator
from tests.benchmarks import bulk_contests
from tests.benchmarks.bulk import VETERAN
from titles.models import Reign
from titles.rules.classes import CLASSES

_clients = {}


def subject():
    return Gladiator.objects.get(pk=VETERAN)


def pages():
    """Every kind of page by name, with the last full page of each list."""
    gladiator = subject()
    profile, appearances = gladiator.get_absolute_url(), gladiator.appearances.all()
    found = {
        "home": "/",
        "builder": "/build/",
        "what the top favors": "/build/favored/",
        "comparing drafts": "/build/compare/",
        "rules": "/rules/",
        "glossary": "/glossary/",
        "compete": "/compete/",
        "lessons": "/learn/",
        "lesson": "/learn/the-gatekeeper/",
        "exhibitions": f"/exhibitions/?second={gladiator.pk}",
        "titles": "/titles/",
        "hall of fame": "/hall-of-fame/",
        "player": gladiator.owner.get_absolute_url(),
        "stable": "/stable/",
        "story": "/story/",
        "first hour": "/hours/1/",
        "last hour": Hour.objects.last().get_absolute_url(),
        "newest profile": f"/gladiators/{Record.objects.filter(wins__gt=0).latest('entry').pk}/",
        "portrait": f"{profile}portrait.svg",
        "career": f"{profile}career/",
        "scouting": f"{profile}scouting/",
        "every opponent": f"{profile}?rivals=all",
        "scoreboard search": "/scoreboard/?q=the",
        "scoreboard search, a player": f"/scoreboard/?q={gladiator.owner.username}",
        "exhibitions search": "/exhibitions/?q=the",
        "scoreboard search, no match": "/scoreboard/?q=nobody",
        "profile, one opponent": f"{profile}?opponent={appearances.earliest('battle_id').opponent_id}",
        "scoreboard mine": "/scoreboard/?mine=1",
    }

    def both_ends(name, path, rows, key, size, **query):
        oldest = list(rows.order_by(key).values_list(key, flat=True)[: size + 1]) or [1]
        found[name] = f"{path}?{urlencode(query)}".rstrip("?")
        found[f"{name}, deepest"] = f"{path}?{urlencode(query | {'before': oldest[-1]})}"

    both_ends("battles", "/battles/", Battle.objects.all(), "pk", PAGE_SIZE)
    both_ends("title fights", "/battles/", Battle.objects.filter(kind=Kind.TITLE), "pk", PAGE_SIZE, kind=Kind.TITLE)
    both_ends("profile", profile, appearances, "battle_id", 10)
    both_ends("profile draws", profile, appearances.filter(result="draw"), "battle_id", 10, result="draw")
    both_ends("profile disputes", profile, appearances.filter(battle__kind="dispute"), "battle_id", 10, kind="dispute")
    for each in CLASSES[0], CLASSES[-1]:
        both_ends(each.value, f"/titles/{each}/", Reign.objects.filter(weight_class=each), "began", 10)
    lengths = dict(Standing.objects.values_list("board").annotate(Count("place")))
    for board in "overall", "mars", "players", "month", "opening":
        for sort in SORTS if board == "overall" else ["rank"]:
            name, path = f"scoreboard {board} by {sort}", f"/scoreboard/?board={board}&sort={sort}"
            found[name] = path
            found[f"{name}, deepest"] = f"{path}&page={max(lengths.get(board, 0) // scoreboard.PAGE_SIZE, 1)}"
    # A long battle takes longer to tell than a short one, so these are as alike as can be.
    for name, order in ("first battle", "pk"), ("last battle", "-pk"):
        some = Battle.objects.order_by(order)[:500]
        found[name] = min(some, key=lambda battle: abs(len(battle.transcript().report.events) - 30)).get_absolute_url()
    if night := nights_with_bouts_marked().filter(has_bouts=True).last():
        card = f"/fight-night/{night.number}/"
        found |= {"fight night": "/fight-night/", "a night": f"{card}?results=1", "a night's bout": f"{card}1/"}
    found["log download"] = f"{found['last battle']}log.txt"
    return found


def contest_pages():
    """For an arena with made-up contests."""
    puzzle, own = Puzzle.objects.latest("pk"), Contest.objects.filter(host=subject().owner)
    fought = own.filter(state=State.FINISHED)
    duel, league = (fought.filter(kind=kind).latest("pk").get_absolute_url() for kind in ("duel", "league"))
    cup = Puzzle.objects.get(pk=puzzle.pk - 1).cup
    club, run = Club.objects.get().get_absolute_url(), subject().owner.runs.latest("gauntlet")
    return {
        "gauntlet": "/gauntlet/",
        "gauntlet's board": f"/gauntlet/{run.gauntlet_id}/",
        "first gauntlet": "/gauntlet/1/",
        "gauntlet's ending": run.get_absolute_url(),
        "gauntlet's fight": run.fight_url(10),
        "puzzle": "/puzzle/",
        "puzzle's board": f"/puzzle/{puzzle.pk}/?page=8",
        "first puzzle": "/puzzle/1/",
        "cups": "/cups/",
        "cups, mine": "/cups/?mine=1",
        "today's cup": puzzle.cup.get_absolute_url(),
        "building for a cup": f"{puzzle.cup.get_absolute_url()}enter/",
        "finished cup": cup.get_absolute_url(),
        "finished cup's first round": f"{cup.get_absolute_url()}?round=1",
        "league": league,
        "league's tie": f"{league}ties/1/1/",
        "duels": "/duels/",
        "open duel": own.duels().latest("pk").get_absolute_url(),
        "building for a duel": "/duels/new/open/2/",
        "duel's result": f"{duel}?result=1",
        "duel's game": f"{duel}ties/1/1/1/",
        "season": "/season/",
        "news": "/news/",
        "news outside": "/news/outside/",
        "clubs": "/clubs/",
        "club": club,
        "club's news": f"{club}news/",
        "managing a club": f"{club}manage/",
        "api cups": "/api/v1/cups?limit=2",
        "api cup": f"/api/v1/cups/{cup.pk}",
        "api puzzle": "/api/v1/puzzle",
        "api gauntlet": "/api/v1/gauntlet",
        "api season": "/api/v1/season",
    }


def api_lists():
    """The first and the last full page of each."""
    lists = {
        "gladiators": (Gladiator.objects.entered(), "pk"),
        f"gladiators/{VETERAN}/battles": (subject().appearances.all(), "-battle_id"),
        "battles": (Battle.objects.all(), "-pk"),
        "hours": (Hour.objects.all(), "-number"),
        "scoreboards/overall": (Standing.objects.filter(board="overall"), "place"),
        "scoreboards/month": (Standing.objects.filter(board="month"), "place"),
        "titles/villanova/reigns": (Reign.objects.filter(weight_class="villanova"), "-began"),
    }
    found = {"api titles": "/api/v1/titles", "api title fights": "/api/v1/battles?kind=title"}
    for name, (rows, order) in lists.items():
        # As many rows in either arena, though the small one has few reigns.
        limit = 10 if name.endswith("reigns") else DEFAULT_LIMIT
        last = list(rows.order_by(order).reverse().values_list(order.lstrip("-"), flat=True)[: limit + 1]) or [1]
        found[f"api {name}"] = f"/api/v1/{name}?limit={limit}"
        found[f"api {name}, deepest"] = f"/api/v1/{name}?limit={limit}&cursor={last[-1]}"
    return found


NO_KEPT_PARTS = {"template_fragments": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}


def open_readers():
    """A visitor and a player, behind no page cache."""
    settings.STATIC_ROOT.mkdir(exist_ok=True)
    modify_settings(MIDDLEWARE={"remove": "arena_site.serving.page_cache.PageCacheMiddleware"}).enable()
    override_settings(CACHES=settings.CACHES | NO_KEPT_PARTS).enable()
    _clients.update({who: Client(headers={"Host": "localhost"}) for who in ("visitor", "player")})
    _clients["player"].force_login(subject().owner)


def open_site():
    """Returns the pages, for an arena with made-up contests."""
    open_readers()
    return pages() | contest_pages() | api_lists()


def open_a_puzzle(bosses):
    """Returns the address of its builder's reply."""
    bulk_contests.load(0)
    puzzle = Puzzle.objects.latest("pk")
    Puzzle.objects.filter(pk=puzzle.pk).update(bosses_data=bosses)
    return f"/puzzle/{puzzle.pk}/answer/odds/"


def session_cookies(count):
    """Of the veteran's owner and of others who have gladiators. Each has a day's battles and news to read."""
    owner, a_day_ago = subject().owner, Battle.objects.latest("pk").pk - 2400
    players = [owner, *Player.objects.exclude(pk=owner.pk).exclude(gladiators=None).order_by("pk")[: count - 1]]
    for player in players:
        latest = Item.objects.filter(player=player).order_by("-pk").values_list("pk", flat=True)[:11]
        read_to = min(latest, default=0)
        marks = {"seen_battle": a_day_ago, "seen_item": read_to, "looked_at": timezone.now() - timedelta(days=1)}
        Player.objects.filter(pk=player.pk).update(**marks)
    return [session_cookie(player) for player in players]


def session_cookie(player=None):
    client = Client()
    client.force_login(player or subject().owner)
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def visit(who, path, form=None):
    return uncached(_clients[who], path, form)


def uncached(client, path, form=None):
    """With the caches empty and all the player's news unread. A form is posted as htmx would."""
    for cache in caches.all():
        cache.clear()
    Player.objects.filter(gladiators=VETERAN).update(seen_battle=0, seen_item=0, looked_at=None)
    queries = []

    def noting(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(noting):
        began = time.perf_counter()
        response = client.post(path, form, headers={"HX-Request": "true"}) if form else client.get(path)
        seconds = time.perf_counter() - began
    assert response.status_code in (200, 302), f"{path} gave {response.status_code}"
    return {"seconds": seconds, "queries": len(queries), "text": response.text if form else ""}
