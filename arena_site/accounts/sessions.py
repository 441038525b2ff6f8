"""The session engine. A session lasts for two weeks after its last visit, or less if it holds only a sign-in."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

from arena_site.common.database import ignore_storage_errors

RENEWED_EVERY = timedelta(days=1)

ONWARD = "onward"
"""The session key for where a sign-in at a provider should lead. allauth forgets that after ten minutes."""
NEWCOMER = "newcomer"
"""The session key for someone who has signed in at a provider, and has still to pick a name."""
SECONDS_NEEDED = {"socialaccount_states": 15 * 60, ONWARD: 15 * 60, NEWCOMER: 60 * 60}
"""How long each of these keys is needed.

Any stranger can have them stored, so a session that holds nothing else ends soon.
"""

key_changed = Signal()
"""Sent with the `old` and `new` keys of a session that goes on, as after a change of password."""


class SessionStore(db.SessionStore):
    """Stored sessions are signed with the name of this class, so it keeps the name of Django's own."""

    expires_at: datetime | None = None
    """The stored expiry, once the session has been read."""

    def load(self) -> dict[str, Any]:
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        self.expires_at = row and row.expire_date
        return self.decode(row.session_data) if row else {}

    def get_session_cookie_age(self) -> int:
        usual = super().get_session_cookie_age()
        return max((SECONDS_NEEDED.get(key, usual) for key in self.keys()), default=min(SECONDS_NEEDED.values()))

    def cycle_key(self) -> None:
        old = self.session_key
        super().cycle_key()
        key_changed.send(None, old=old, new=self.session_key)

    def renew_if_due(self) -> bool:
        """Writes the date alone, so that it undoes nothing that another tab has just stored."""
        if self.expires_at is None or abs(self.get_expiry_date() - self.expires_at) < RENEWED_EVERY:
            return False
        with ignore_storage_errors():
            return bool(
                self.model._default_manager.filter(pk=self.session_key).update(expire_date=self.get_expiry_date())
            )
        return False


def renew_sessions(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Renews a session that is in use.

    It goes after Django's SessionMiddleware, which renews only one that has changed.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response, session = get_response(request), request.session
        if isinstance(session, SessionStore) and session.accessed and not session.modified and session.renew_if_due():
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                session.session_key or "",
                max_age=session.get_expiry_age(),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
