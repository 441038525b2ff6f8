from django.urls import path

from arena_site.fight_night.views import choices, lineup, show, watching

urlpatterns = [
    path("fight-night/", lineup.next_night, name="fight_night"),
    path("fight-night/bell/", lineup.poll, name="fight_night_poll"),
    path("fight-night/plans/", lineup.plans, name="plans"),
    path("fight-night/seal/", choices.seal_plan, name="seal_plan"),
    path("fight-night/pick/", choices.pick, name="pick"),
    path("fight-night/watched/", watching.mark_watched, name="mark_watched"),
    path("fight-night/hiding/", watching.set_hiding, name="set_hiding"),
    path("fight-night/<id:number>/", show.night, name="night"),
    path("fight-night/<id:number>/<id:place>/", show.bout, name="night_bout"),
    path("battles/<id:pk>/", show.battle, name="battle"),
    path("battles/<id:pk>/cheers/", watching.cheers, name="cheers"),
]
