from itertools import islice
from random import Random
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone
from tqdm import tqdm

from arena_site.common.commands import DatabaseCommand, whole_number
from arena_site.contests.simulation import with_contests
from arena_site.fight_night.simulation import with_fight_nights
from arena_site.gauntlet.simulation import with_gauntlets
from arena_site.hourly.models import Arena
from arena_site.hourly.simulated_players import SimulatedPlayers
from arena_site.hourly.simulation import simulate
from arena_site.news.from_gauntlets import ghosts_told
from arena_site.news.from_hours import tell_of_hours
from arena_site.news.from_laurels import laurels_told
from combat.hour_terms import terms_after
from combat.models import Hour
from combat.rules.mechanics import LARGEST_SEED
from combat.transcript import random_seed
from gladiators.models import Gladiator


class Command(DatabaseCommand):
    help = "Fills an empty arena with past hours, played through the real services by made-up players."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("hours", type=whole_number(1, 100_000))
        parser.add_argument("--seed", type=whole_number(0, LARGEST_SEED), help="default: a random one")
        parser.add_argument("--entries-per-day", type=whole_number(0, 100_000), default=10, help="default: 10")
        parser.add_argument(
            "--contest-hours",
            type=whole_number(1, 100_000),
            help="so many, at the end, have contests and gauntlets; default: all",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        count = options["hours"]
        if count * settings.ARENA_HOUR_SECONDS > timezone.now().timestamp():
            raise CommandError(f"{count} hours of this length reach back before 1970. Ask for fewer.")
        call_command("migrate", verbosity=0)
        if Hour.objects.exists() or Gladiator.objects.exists():
            raise CommandError("This arena is not empty. Point ARENA_DATA_DIR or DATABASE_URL at a new one.")
        if Arena.is_paused():
            raise CommandError("This arena is paused, so no hour would run.")
        seed = random_seed() if options["seed"] is None else options["seed"]
        crowd = SimulatedPlayers(Random(seed), terms_after(None).rules)
        hours = with_fight_nights(simulate(count, crowd, options["entries_per_day"]), crowd)
        hours = iter(tqdm(hours, total=count, unit="hour", disable=not options["verbosity"]))
        without_contests = islice(hours, max(count - (options["contest_hours"] or count), 0))
        battles = sum(hour.battle_count for hour in without_contests)
        tell_of_hours()
        for hour in with_gauntlets(with_contests(hours, seed, crowd), seed, crowd):
            tell_of_hours()
            list(ghosts_told(hour.starts_at))
            battles += hour.battle_count
        list(laurels_told())
        self.stdout.write(f"Played {count} hours and {battles} battles, from seed {seed}.")
