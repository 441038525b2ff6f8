"""A run's last page, and what anyone else sees at its address."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena_site.accounts.blocking import WordFilter
from arena_site.clubs.models import Membership
from arena_site.common.absolute_urls import url_to_share
from arena_site.contests.rules.seasons import gauntlet_points
from arena_site.gauntlet.cards import as_shown
from arena_site.gauntlet.choices_taken import Step, choices_taken
from arena_site.gauntlet.endings import Ending
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules import scores
from gladiators.sharing import share_path


def ending_page(request: HttpRequest, run: Run) -> HttpResponse:
    ending, words, runner = Ending(run), WordFilter(), run.runner_in(run.fight_count)
    build = as_shown(runner.build, words)
    context = {
        "title": run.heading,
        "run": run,
        "ending": ending,
        "build": build,
        "has_luck": bool(runner.luck),
        "builder_url": share_path(build),
        "text_to_share": f"{ending.line_to_share} {url_to_share(request, run.get_absolute_url())}",
        "season_points": gauntlet_points(run.wins) if run.owner_id else 0,
        "is_a_day_open": Gauntlet.objects.open().exists,
        "steps": _clubs_choices(run, words),
    }
    return render(request, "gauntlet/ending.html", context)


def public_page(request: HttpRequest, run: Run) -> HttpResponse:
    context = {
        "title": run.heading,
        "description": _("Make ten choices and fight ten ghosts, in three minutes."),
        "run": run,
        "wins": scores.wins_in(run.public_fights),
        "build": as_shown(run.runner_in(0).build, WordFilter()),  # Its later shape would tell what it took.
    }
    return render(request, "gauntlet/public_run.html", context)


def gone(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("That run is no longer kept. You can make your own here."))
    return redirect("gauntlet")


def _clubs_choices(run: Run, words: WordFilter) -> list[Step]:
    """Returns nothing unless someone who shares a club with its runner has run the same gauntlet."""
    if not (run.gauntlet and run.owner_id):
        return []
    clubs = Membership.objects.filter(player=run.owner_id).values("club")
    friends = Membership.objects.filter(club__in=clubs).exclude(player=run.owner_id).values("player")
    runs = list(Run.objects.filter(gauntlet=run.gauntlet, owner__in=friends).ranked().select_related("owner"))
    return choices_taken(run.gauntlet, runs, run, words) if runs else []
