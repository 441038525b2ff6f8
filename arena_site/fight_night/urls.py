from django.urls import path

from arena_site.fight_night import views

urlpatterns = [
    path("fight-night/", views.next_night, name="fight_night"),
    path("fight-night/bell/", views.poll, name="fight_night_poll"),
    path("fight-night/<id:number>/", views.night, name="night"),
    path("fight-night/<id:number>/<id:place>/", views.bout, name="night_bout"),
]
