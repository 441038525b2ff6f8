"""Someone using a served arena over HTTP."""

import json
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPHandler, OpenerDirector

PASSWORD = "lions and tigers"


class Visitor:
    """Returns each response's status, and follows no redirect."""

    def __init__(self, arena):
        self.arena = arena
        self.cookies = CookieJar()
        self.opener = OpenerDirector()
        self.opener.add_handler(HTTPHandler())
        self.opener.add_handler(HTTPCookieProcessor(self.cookies))

    def get(self, path, body=None):
        with self.opener.open(f"http://127.0.0.1:{self.arena.port}{path}", body, timeout=60) as response:
            response.read()
            return response.status

    def post(self, path, **fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name.endswith("csrftoken"))
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": token}, doseq=True).encode())

    def sign_up(self, name):
        assert self.get("/accounts/signup/") == 200
        assert self.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD) == 302
        return self

    def sign_in(self, name):
        assert self.get("/accounts/login/") == 200
        assert self.post("/accounts/login/", login=name, password=PASSWORD) == 302
        return self

    def order(self, gladiator, instruction):
        assert self.post(f"/gladiators/{gladiator}/orders/", instruction=instruction) == 302


def drafts(arena, owner, count):
    code = f"from tests.hourly.arenas import draft; print([draft({owner!r}).pk for _ in range({count})])"
    return json.loads(arena.python(code))
