"""The pages for founding a club and being invited to one. A club's own page is in `club_pages`."""

from uuid import uuid4

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.clubs.membership import ClubRefused
from arena_site.clubs.models import Club, ClubReport, Membership
from arena_site.clubs.signup import INVITATION_COOKIE
from arena_site.common.database import count_of
from arena_site.common.throttle import RateLimit
from gladiators.form_fields import NameField
from gladiators.name_reports import report_page

_CHANGES_A_MINUTE = 10


class ClubForm(forms.Form):
    name = NameField(label=gettext_lazy("Club name"))
    token = forms.UUIDField(initial=uuid4, required=False, widget=forms.HiddenInput)


@require_http_methods(["GET", "HEAD", "POST"])
def clubs(request: HttpRequest) -> HttpResponse:
    return _found(request) if request.method == "POST" else _clubs_page(request, ClubForm())


@players_only
def _found(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST)
    if form.is_valid():
        RateLimit(request, "clubs", _CHANGES_A_MINUTE).take()
        try:
            return redirect(membership.found(player_of(request), **form.cleaned_data))
        except ClubRefused as error:
            form.add_error(None, str(error))
    return _clubs_page(request, form)


def _clubs_page(request: HttpRequest, form: ClubForm) -> HttpResponse:
    own = Club.objects.of(request.user) if isinstance(request.user, Player) else Club.objects.none()
    context = {
        "title": _("Clubs"),
        "description": _("Gather your friends, with your own scoreboard, cups and leagues."),
        "clubs": own.annotate(size=count_of(Membership.objects.filter(club=OuterRef("pk")))),
        "form": form,
    }
    return render(request, "clubs/clubs.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, invitation: str) -> HttpResponse:
    if request.method == "POST":
        return _join(request, invitation)
    club = Club.objects.inviting(invitation).select_related("founder").first()
    if club is None:
        context = {"title": _("An old invitation"), "obstacle": membership.NO_SUCH_INVITATION}
        return render(request, "clubs/invitation.html", context, status=404)
    if club.memberships.filter(player=request.user.pk or 0).exists():
        return redirect(club)
    obstacle = ""
    try:
        membership.check_room(club)
    except ClubRefused as error:
        obstacle = str(error)
    page = {
        "title": _("Join %(club)s") % {"club": club},
        "description": _("%(player)s invites you to a club in The Arena.") % {"player": club.founder.username},
    }
    can_sign_up = settings.ARENA_SIGNUPS != "closed"
    details = {"club": club, "obstacle": obstacle, "can_sign_up": can_sign_up}
    response = render(request, "clubs/invitation.html", page | details)
    if settings.ARENA_SIGNUPS == "invite":
        response.set_cookie(INVITATION_COOKIE, invitation, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


@players_only
def _join(request: HttpRequest, invitation: str) -> HttpResponse:
    RateLimit(request, "clubs", _CHANGES_A_MINUTE).take()
    try:
        return redirect(membership.join(player_of(request), invitation))
    except ClubRefused as error:
        messages.error(request, str(error))
        return redirect("clubs")


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def report(request: HttpRequest, key: str) -> HttpResponse:
    """Finds the club by its invitation, since whoever has that can see its name."""
    club = get_object_or_404(Club.objects.inviting(key))
    return report_page(request, ClubReport, "clubs/report.html", club.invitation_path, club=club)
