from django.urls import path

from arena_site.hourly.views import hours, orders, pulse, scoreboard

urlpatterns = [
    path("gladiators/<id:pk>/orders/", orders.give_order, name="give_order"),
    path("gladiators/<id:pk>/orders/<slug:instruction>/cancel/", orders.cancel, name="cancel_order"),
    path("hours/<id:number>/", hours.hour, name="hour"),
    path("pulse/", pulse.pulse, name="pulse"),
    path("scoreboard/", scoreboard.scoreboard, name="scoreboard"),
]
