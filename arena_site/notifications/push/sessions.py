"""Ties each device to the session that subscribed it, so that it gets messages only while that is signed in."""

from django.contrib import auth
from django.dispatch import receiver
from django.http import HttpRequest

from arena_site.accounts.sessions import SessionStore, key_changed
from arena_site.news.models import Device, DeviceSession


def is_signed_in(device: Device) -> bool:
    """Django judges the session as it would for a page, so a new password or a ban ends it here too."""
    request = HttpRequest()
    request.session = SessionStore(
        DeviceSession.objects.filter(device=device).values_list("session_key", flat=True).first()
    )
    return auth.get_user(request).pk == device.outlet.player_id


@receiver(key_changed)
def follow_the_session(old: str | None, new: str, **_: object) -> None:
    DeviceSession.objects.filter(session_key=old).update(session_key=new)
