from django.urls import path

from titles import views

urlpatterns = [
    path("titles/", views.all_titles, name="titles"),
    path("titles/<slug:name>/", views.championship, name="championship"),
]
