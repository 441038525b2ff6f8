"""Whose runs a request is about: a player's, or those of a visitor who is known by a cookie."""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from arena_site.common.cookies import cookie_name
from arena_site.common.tokens import new_token
from arena_site.gauntlet.models import Gauntlet, Run, RunQuerySet

VISITORS_RUNS_LAST = timedelta(days=14)

# A session would be a row for every visitor who looks, and would end their use of the page cache.
_COOKIE = cookie_name("runner")
_COOKIE_LETTERS = 24


@dataclass(frozen=True, slots=True)
class Reader:
    player_id: int | None
    visitor: str = ""

    @classmethod
    def of(cls, request: HttpRequest) -> "Reader":
        return cls(request.user.pk) if request.user.is_authenticated else cls.as_a_visitor(request)

    @classmethod
    def as_a_visitor(cls, request: HttpRequest) -> "Reader":
        token = request.COOKIES.get(_COOKIE, "")
        return cls(None, token if re.fullmatch(f"[a-z]{{{_COOKIE_LETTERS}}}", token) else new_token(_COOKIE_LETTERS))

    @property
    def identity(self) -> str:
        """It seeds what is made up for them. It can be a visitor's cookie, so it is never shown."""
        return self.visitor or f"player {self.player_id}"

    @property
    def runs(self) -> RunQuerySet:
        return Run.objects.filter(owner=self.player_id) if self.player_id else Run.objects.filter(visitor=self.visitor)

    def owns(self, run: Run) -> bool:
        return (run.owner_id, run.visitor) == (self.player_id, self.visitor)

    def run_at(self, gauntlet: Gauntlet) -> Run | None:
        run = self.runs.filter(gauntlet=gauntlet).first()
        if run:
            run.gauntlet = gauntlet
        return run

    def remembered_by(self, response: HttpResponse) -> HttpResponse:
        if self.visitor:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(_COOKIE, self.visitor, VISITORS_RUNS_LAST, secure=secure, httponly=True, samesite="Lax")
        return response
