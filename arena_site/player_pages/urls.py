from django.urls import path

from arena_site.player_pages import account, gladiator_lists, latest_fights, trophies

urlpatterns = [
    path("stable/", gladiator_lists.stable, name="stable"),
    path("story/", latest_fights.story, name="story"),
    path("players/<str:name>/", gladiator_lists.player_page, name="player"),
    path("players/<str:name>/report/", gladiator_lists.report, name="report_player"),
    path("hall-of-fame/", trophies.hall_of_fame, name="hall_of_fame"),
    path("accounts/", account.account, name="account"),
    path("accounts/data.json", account.own_data, name="own_data"),
    path("accounts/delete/", account.delete_account, name="delete_account"),
]
