from allauth.account import views as allauth_views
from django.urls import path

from arena_site.accounts import views

urlpatterns = [
    path("signup/", views.sign_up, name="account_signup"),
    path("login/", allauth_views.login, name="account_login"),
    path("logout/", allauth_views.logout, name="account_logout"),
    path("inactive/", allauth_views.account_inactive, name="account_inactive"),
    path("password/change/", allauth_views.password_change, name="account_change_password"),
]
