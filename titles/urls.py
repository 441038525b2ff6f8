from django.urls import path

from combat.views import battle
from titles import views
from titles.ceremonies import stakes_of

urlpatterns = [
    path("battles/<id:pk>/", battle, {"stakes_of": stakes_of}, name="battle"),
    path("titles/", views.all_titles, name="titles"),
    path("titles/<slug:name>/", views.championship, name="championship"),
]
