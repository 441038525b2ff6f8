"""The /healthz endpoint, for monitoring."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from arena_site.hourly.models import Arena
from arena_site.hourly.status import ArenaStatus


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    arena = ArenaStatus()
    try:
        status, warning = _status(arena), Arena.backup_warning()
    except Error:
        return JsonResponse({"status": "database unreachable"}, status=503)
    last = arena.last_hour
    report = {"status": status, "last_hour": last and last.number, "cut_short": bool(last and last.cut_short)}
    report |= {"backup": warning} if warning else {}
    return JsonResponse(report, status=200 if status in ("ok", "paused") else 503)


def _status(arena: ArenaStatus) -> str:
    if arena.is_ahead_of_the_clock:
        return "last hour is in the future"
    if arena.late:
        return "overdue"
    if arena.paused:
        return "paused"
    return "last hour was cut short" if arena.last_hour and arena.last_hour.cut_short else "ok"
