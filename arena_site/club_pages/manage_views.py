"""The pages for leaving a club, and for what its founder can do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player
from arena_site.club_pages.views import members_of
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.common import params
from arena_site.common.absolute_urls import url_to_share
from arena_site.contests.club_contests import open_league_if_due
from arena_site.contests.rules import limits
from arena_site.notifications.webhook_panel import HookPanel


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    player, action = player_of(request), request.POST.get("action", "")
    club = Club.objects.of(player).filter(pk=pk).first()
    if club is None:  # A second tap on "Leave" comes here too.
        messages.info(request, _("You are not in that club."))
        return redirect("clubs")
    panel = HookPanel(request, club=club) if club.founder_id == player.pk else None
    if panel and action.startswith("hook"):
        if panel.act(action):
            return redirect(f"{request.path}#hook")
    elif action == "leave" and club.memberships.count() == 1:
        messages.info(request, _("You are the club's last member, so leaving it means closing it."))
        return redirect("close_club", pk)
    elif action:
        try:
            messages.success(request, _act(request, club, action))
        except membership.ClubRefused as error:
            messages.error(request, str(error))
        if action in ("leave", "close"):
            return redirect("clubs")
        return redirect(club if action == "weekly_on" else request.path)
    context = {
        "title": _("Manage %(club)s") % {"club": club},
        "club": club,
        "members": members_of(club),
        "panel": panel,
        "invitation": url_to_share(request, club.invitation_path),
        "hours_between_leagues": limits.HOURS_BETWEEN_CLUB_LEAGUES,
        "hours_to_enter": limits.HOURS_TO_ENTER_A_CLUB_LEAGUE,
    }
    return render(request, "club_pages/manage.html", context)


@require_safe
@players_only
def ask_before_closing(request: HttpRequest, pk: int) -> HttpResponse:
    club = Club.objects.of(player_of(request)).filter(pk=pk, founder=player_of(request)).first()
    if club is None:
        return redirect("manage_club", pk)
    return render(request, "club_pages/closing.html", {"title": _("Close the club"), "club": club})


def _act(request: HttpRequest, club: Club, action: str) -> str:
    """Returns what to tell the player."""
    player = player_of(request)
    match action:
        case "leave":
            membership.leave(player, club)
            return _("You have left %(club)s.") % {"club": club}
        case "close":
            membership.close(player, club)
            return _("%(club)s has closed.") % {"club": club}
        case "invitation":
            membership.replace_invitation(player, club)
            return _("The club has a new invitation link.")
        case "remove":
            member = get_object_or_404(Player.objects.exclude(pk=player.pk), pk=params.number(request.POST, "member"))
            membership.remove(player, club, member)
            return _("They are removed, and the club has a new invitation link.")
        case "language":
            membership.set_language(player, club, request.POST.get("language", ""))
            return _("The language of the club's webhook is saved.")
        case "weekly_on" | "weekly_off":
            membership.switch_weekly_league(player, club, action == "weekly_on")
            open_league_if_due(club, timezone.now())
            return _("The weekly league is on.") if action == "weekly_on" else _("The weekly league is off.")
    raise membership.ClubRefused(_("Only the club's founder can do that."))
