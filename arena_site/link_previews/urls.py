"""The routes for link previews' pictures, each beside the page that it shows."""

from django.urls import path

from arena_site.link_previews import views

urlpatterns = [
    path("card.png", views.of_home),
    path("puzzle/card.png", views.of_puzzle),
    path("puzzle/<id:number>/card.png", views.of_puzzle),
    path("gauntlet/card.png", views.of_gauntlet),
    path("gauntlet/runs/<token:key>/card.png", views.of_run),
    path("learn/<slug:slug>/card.png", views.of_lesson),
    path("clubs/join/<slug:key>/card.png", views.of_invitation),
    path("battles/<id:pk>/card.png", views.of_battle),
    path("exhibitions/<slug:token>/card.png", views.of_exhibition),
    path("gladiators/<id:pk>/card.png", views.of_gladiator),
    path("gladiators/<id:pk>/career/card.png", views.of_career),
    path("fight-night/card.png", views.of_next_night),
    path("fight-night/<id:number>/card.png", views.of_night),
    path("season/<id:month>/<id:pk>/card.png", views.of_month),
    path("titles/<slug:name>/card.png", views.of_championship),
    path("cups/<contest:key>/card.png", views.of_contest),
    path("duels/<contest:key>/card.png", views.of_contest),
]
