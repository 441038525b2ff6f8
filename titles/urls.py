from django.urls import path

from combat.views import battle
from titles import views
from titles.ceremonies import ceremony_after

urlpatterns = [
    path("battles/<id:pk>/", battle, {"ceremony_after": ceremony_after}, name="battle"),
    path("titles/", views.all_titles, name="titles"),
    path("titles/<slug:name>/", views.championship, name="championship"),
]
