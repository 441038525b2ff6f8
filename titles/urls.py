from django.urls import path

from titles import views

urlpatterns = [
    path("battles/<id:pk>/", views.battle, name="battle"),
    path("titles/", views.all_titles, name="titles"),
    path("titles/<slug:name>/", views.championship, name="championship"),
]
