"""What a probe does to time contests."""

import time
from random import Random

from django.core.cache import cache
from django.test import Client

from arena_site.accounts.models import Player
from arena_site.contests.lifecycle import open_contest
from arena_site.contests.models import Entry
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.limits import MOST_IN_THE_DAILY_CUP
from arena_site.contests.scheduler import follow_hours
from arena_site.contests.services import dueling
from combat.models import Hour
from gladiators.rules.random_builds import generate_build
from gladiators.rules.twists import OPEN
from tests.contests.arenas import form


def first_round():
    """Seconds for the draw and the first round of a full daily cup, with its season points."""
    follow_hours()
    rng = Random(1)
    cup = open_contest(Format.CUP, OPEN, Hour.objects.last().starts_at, daily=True)
    Entry.objects.bulk_create(
        Entry(contest=cup, owner=player, **Entry.fields_for(generate_build(rng)))
        for player in Player.objects.all()[:MOST_IN_THE_DAILY_CUP]
    )
    began = time.perf_counter()
    follow_hours()
    seconds = time.perf_counter() - began
    assert cup.stored_ties.count() == MOST_IN_THE_DAILY_CUP // 2
    return seconds


def duel_replies(count):
    """Seconds from each answer's post to the end of the page that it leads to."""
    rng, (opponent, *hosts), times = Random(1), Player.objects.order_by("-pk")[: count + 1], []
    client = Client(headers={"Host": "localhost"})
    client.force_login(opponent)
    for host in hosts:  # one may open only so many in a day
        address = f"{dueling.challenge(host, OPEN, generate_build(rng)).get_absolute_url()}enter/"
        cache.clear()
        client.get(address)
        began = time.perf_counter()
        page = client.post(address, form(generate_build(rng)), follow=True)
        times.append(time.perf_counter() - began)
        assert "/ties/1/1/1/" in page.text
    return times
