from django.urls import path

from arena_site.player_pages import account, stables, story, trophies

urlpatterns = [
    path("stable/", stables.stable, name="stable"),
    path("story/", story.story, name="story"),
    path("players/<str:name>/", stables.player_page, name="player"),
    path("players/<str:name>/report/", stables.report, name="report_player"),
    path("hall-of-fame/", trophies.hall_of_fame, name="hall_of_fame"),
    path("accounts/", account.account, name="account"),
    path("accounts/data.json", account.own_data, name="own_data"),
    path("accounts/delete/", account.delete_account, name="delete_account"),
]
