from django.urls import path

from arena_site.fight_night import views

urlpatterns = [
    path("fight-night/", views.bill, name="fight_night"),
    path("fight-night/bell/", views.bell, name="bell"),
    path("fight-night/<id:number>/", views.night, name="night"),
    path("fight-night/<id:number>/<id:place>/", views.bout, name="night_bout"),
]
