from django.urls import path
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors
from arena_site.hourly import polling
from arena_site.hourly.views import hours, orders, scoreboard

urlpatterns = [
    path("gladiators/<id:pk>/orders/", orders.give_order, name="give_order"),
    path("gladiators/<id:pk>/orders/<slug:instruction>/cancel/", orders.cancel, name="cancel_order"),
    path("hours/<id:number>/", hours.hour, name="hour"),
    path("pulse/", cached_for_visitors(require_safe(polling.reload_if_stale)), name="pulse"),
    path("scoreboard/", scoreboard.scoreboard, name="scoreboard"),
]
