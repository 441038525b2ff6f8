from allauth.account import views as allauth_views
from django.urls import path, re_path

from arena_site.accounts import views
from arena_site.accounts.providers import signup
from arena_site.accounts.providers import views as providers
from arena_site.accounts.views import with_mail

urlpatterns = [
    path("signup/", views.sign_up, name="account_signup"),
    path("login/", allauth_views.login, name="account_login"),
    path("logout/", allauth_views.logout, name="account_logout"),
    path("inactive/", allauth_views.account_inactive, name="account_inactive"),
    path("password/change/", allauth_views.password_change, name="account_change_password"),
    path("password/set/", allauth_views.password_set, name="account_set_password"),
    path("signup/name/", signup.pick_a_name, name="pick_a_name"),
    path("ways-in/", providers.ways_in, name="ways_in"),
    path("ways-in/undo/", providers.undo_change, name="undo_change"),
    path("<slug:provider_id>/login/", providers.sign_in, name="sign_in_with"),
    # allauth looks these two up by name.
    path("discord/login/callback/", providers.callback, {"provider_id": "discord"}, name="discord_callback"),
    path("oidc/login/callback/", providers.callback, {"provider_id": "oidc"}, name="openid_connect_callback"),
    path("email/", with_mail(allauth_views.email), name="account_email"),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", with_mail(views.confirm_email), name="account_confirm_email"),
    path("password/reset/", with_mail(views.reset_password), name="account_reset_password"),
    path("password/reset/done/", with_mail(allauth_views.password_reset_done), name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        with_mail(allauth_views.password_reset_from_key_done),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,10})-(?P<key>[-\w]+)/$",
        with_mail(allauth_views.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]
