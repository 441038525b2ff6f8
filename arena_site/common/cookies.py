"""Names the cookies. The demo's have names of their own, or it would sign players out of the real arena beside it."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage


def cookie_name(plain: str) -> str:
    return settings.ARENA_COOKIE_PREFIX + plain


class MessageCookie(CookieStorage):
    cookie_name = cookie_name("messages")
