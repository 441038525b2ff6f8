from allauth.account import views as allauth_views
from django.db import IntegrityError
from django.http import HttpRequest
from django.http.response import HttpResponseBase


def sign_up(request: HttpRequest) -> HttpResponseBase:
    response: HttpResponseBase
    try:
        response = allauth_views.signup(request)
    except IntegrityError:
        # Another request took the name between the check and the save. Checking again tells the player so.
        response = allauth_views.signup(request)
    return response
