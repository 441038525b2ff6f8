"""Sealed means sealed, and private means private, on every route and for everybody."""

import json
import re
from dataclasses import replace
from io import StringIO
from types import SimpleNamespace

import pytest
from django.contrib import admin
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver, reverse

from arena_site.accounts.models import Player
from arena_site.contests.models import Answer, Contest, ContestReport, Entry, Puzzle
from arena_site.contests.rules.formats import Format
from arena_site.contests.services import dueling, sealed_entries
from arena_site.contests.services.puzzle_answers import answer_puzzle
from tests import site
from tests.contests.arenas import challenge, club, duel, enter, form, host, named, player, today, with_an_easy_boss
from tests.hourly.arenas import QUICK, SLOW
from tests.serving.test_strangers import routes

HIDDEN = replace(QUICK, name="Hush Hush", attacks=(replace(QUICK.attacks[0], name="Hush Punch"),), health=77)
OTHER = replace(QUICK, name="Other", defense=3, health=140)
"""It has the same puzzle score."""
MARKUP = "<script>alert(1)</script>"
_CHANGEABLE = re.compile(r'\s+|token"(?: value=|: )"[\w-]+"|\d\d:\d\d:\d\d[.\d]*')


@pytest.fixture
def sealed(clock):
    """Ann has the same build sealed in every way that one can be."""
    puzzle = with_an_easy_boss()
    club("Ann", "Rival")
    answer_puzzle(player("Ann"), puzzle, HIDDEN)
    contests = [enter(puzzle.cup, Ann=HIDDEN), *(host(kind, hours=5, Ann=HIDDEN) for kind in ("cup", "league"))]
    challenges = (None, ""), ("Rival", ""), ("Rival", "Again"), (None, "")
    contests += [challenge(opponent=each, build=HIDDEN, taunt=taunt) for each, taunt in challenges]
    dueling.decline(player("Rival"), contests[-2])
    sealed_entries.call_off(player("Ann"), contests[-1])
    for contest in contests[:3]:
        enter(contest, Rival=SLOW)
        ContestReport.objects.create(contest=contest, reporter=player("Rival"))
    return SimpleNamespace(contests=contests, puzzle=puzzle)


def reader(who):
    if who == "operator":
        return site.signed_in(Player.objects.create_superuser("Boss"))
    return Client() if who == "visitor" else site.signed_in(player("Rival"))


def every_address(contests):
    """Every route of the site, for each contest by token and by id, and for each of the first few ids."""
    keys = [key for each in contests for key in (each.token, each.pk)]
    found = set()
    for route, _ in routes(get_resolver().url_patterns):
        if route.startswith(("admin/", "accounts/", "^", "favicon", "api/v1/docs", "api/v1/openapi")):
            continue
        route = re.sub(r"<\w+:twist>", "open", route.replace("<str:name>", "Ann"))
        if "<contest:key>" in route:
            found |= {re.sub("<.*?>", "1", route.replace("<contest:key>", str(key))) for key in keys}
        else:
            found |= {re.sub("<.*?>", str(pk), route) for pk in (1, contests[0].pk)}
    searches = ["scoreboard/?q=hush", "exhibitions/?q=hush", "cups/?mine=1", "accounts/data.json"]
    return sorted(f"/{each}" for each in (*found, *searches))


def admin_addresses():
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        yield from (listing, f"{listing}?q=hush", f"{listing}?entries__name__startswith=Hush")
        if model._meta.app_label == "contests":
            pks = model.objects.values_list("pk", flat=True)
            yield from (f"{listing}{pk}/{part}/" for pk in pks for part in ("change", "history"))
    yield "/admin/autocomplete/?app_label=contests&model_name=contest&field_name=winner"


def all_that_is_told(client, who, contests, monkeypatch):
    monkeypatch.setattr("arena_site.common.throttle.RateLimit.take", lambda *_, **__: None)
    told = {}
    for address in [*every_address(contests), *(admin_addresses() if who == "operator" else ())]:
        if address.endswith("odds/") and not address.startswith("/build"):
            page = client.post(address, form(SLOW), headers=site.HTMX)
        else:
            page = client.get(address, follow=True)
        assert page.status_code < 500, address
        told[address] = page.content.decode(errors="backslashreplace")
    return told


@pytest.mark.parametrize(
    "who", ["visitor", *(pytest.param(each, marks=pytest.mark.slow) for each in ("rival", "operator"))]
)
def test_no_route_tells_anything_of_a_sealed_build(sealed, who, monkeypatch):
    """Its names appear nowhere, and every page is the same if it is swapped for another."""
    client = reader(who)
    before = all_that_is_told(client, who, sealed.contests, monkeypatch)
    assert len(before) > 300
    secrets = ["Hush Hush", "Hush Punch", "House Answer", *(each.secret for each in sealed.contests)]
    assert [address for address, text in before.items() if any(secret in text for secret in secrets)] == []

    for model in Entry, Answer:
        model.objects.filter(owner=player("Ann")).update(**model.fields_for(OTHER))
    Answer.objects.update(points=202, chance=0.995)
    Puzzle.objects.update(par_data=OTHER.to_data())
    after = all_that_is_told(client, who, sealed.contests, monkeypatch)
    compared = [address for address, text in before.items() if 'id="builder"' not in text]  # it opens on any build
    assert [each for each in compared if _CHANGEABLE.sub("", before[each]) != _CHANGEABLE.sub("", after[each])] == []


def test_its_owner_sees_it_and_can_download_it(sealed):
    ann = site.signed_in(player("Ann"))
    for address in "/puzzle/", *(each.get_absolute_url() for each in sealed.contests):
        assert "Hush Hush" in ann.get(address).text
    own = json.loads(ann.get("/accounts/data.json").content)
    assert [each["build"] for each in own["contest_entries"] + own["puzzle_answers"]] == [HIDDEN.to_data()] * 8


def test_the_export_has_it_only_once_it_has_been_fought_or_the_day_has_ended(sealed, clock):
    def times_exported():
        call_command("export_history", contests=True, stdout=(out := StringIO()))
        return out.getvalue().count("Hush Hush")

    assert times_exported() == 0
    clock.play(5)
    assert times_exported() == 4


@pytest.mark.parametrize("who", ["visitor", "rival"])
def test_a_private_contest_is_in_no_list_and_has_no_address_but_its_link(clock, who, monkeypatch):
    secret = named(QUICK, "Private Eye")
    private = [host(kind, "Private Party", Ann=secret, Bob=SLOW) for kind in (Format.CUP, Format.LEAGUE)]
    private += [duel(builds=(secret, SLOW), taunt="Private joke"), challenge(taunt="Private joke")]
    clock.play()
    by_id = [SimpleNamespace(pk=each.pk, token=each.pk) for each in (today().cup, *private)]
    told = all_that_is_told(reader(who), who, by_id, monkeypatch)
    words = ["Private Eye", "Private Party", "Private joke", *(each.token for each in private)]
    assert [address for address, text in told.items() if any(word in text for word in words)] == []
    assert Client().get(private[0].get_absolute_url()).status_code == 200


@pytest.mark.parametrize("query", ["contests/contest/?secret__gt=a", "combat/hour/?secret__gt=a"])
def test_an_operator_cannot_spell_out_a_secret(clock, query):
    assert reader("operator").get(f"/admin/{query}").status_code == 400


@pytest.mark.slow
def test_names_and_taunts_stay_text(clock, monkeypatch):
    club("Rival", "Ann", name=MARKUP)
    marked = replace(QUICK, name=MARKUP, attacks=(replace(QUICK.attacks[0], name=MARKUP),))
    contests = [host(kind, MARKUP, Ann=marked, Rival=SLOW) for kind in (Format.CUP, Format.LEAGUE)]
    contests += [duel("Ann", "Rival", (marked, SLOW), MARKUP), challenge("Ann", "Rival", marked, MARKUP)]
    contests.append(enter(today().cup, Ann=marked, Rival=SLOW))
    answer_puzzle(player("Ann"), today(), marked)
    ContestReport.objects.bulk_create(ContestReport(contest=each, reporter=player("Rival")) for each in contests)
    clock.play(2)
    Player.objects.filter(username="Rival").update(is_staff=True, is_superuser=True)
    told = all_that_is_told(reader("rival"), "operator", Contest.objects.all(), monkeypatch)
    pages = {address: text for address, text in told.items() if text.lower().startswith(("<!doctype", "\n"))}
    assert sum("&lt;script&gt;alert" in text for text in pages.values()) > 30
    assert [address for address, text in pages.items() if MARKUP in text] == []
