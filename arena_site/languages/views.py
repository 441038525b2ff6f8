"""Choosing a language."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from arena_site.accounts.access import page_before
from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.decorators import post_or_redirect_to

_REMEMBERED_FOR = timedelta(days=365)


# The form is on cached pages and error pages, which have no token. The session's cookie is SameSite, so another site's
# form cannot reach a player's account.
@csrf_exempt
@post_or_redirect_to("home")
def choose_language(request: HttpRequest) -> HttpResponse:
    """A player's browser is told too, so that it stays in their language when they are signed out."""
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise params.BadParameter(_("The arena does not have that language."))
    if request.user.is_authenticated:
        Player.objects.filter(pk=request.user.pk, is_active=True).update(language=language)
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, None)
    response = HttpResponseRedirect(page if is_ours else page_before(request) or "/")
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, _REMEMBERED_FOR, secure=secure, samesite="Lax")
    return response
