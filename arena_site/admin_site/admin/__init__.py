"""The operator's pages. They never write to the roster: a withdrawal is an order like any other."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin

from arena_site.admin_site.admin import battle_shares, contests, gladiators, history, players, switches

__all__ = ["battle_shares", "contests", "gladiators", "history", "players", "switches"]

admin.site.site_header = admin.site.site_title = "The Arena"
admin.site.index_template = "admin_site/index.html"
admin.site.index_title = "Operating the arena"
# Signing in goes through the site's own page, which limits guesses.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
