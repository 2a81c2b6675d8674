"""Signing in with the session cookie. Scripts use the API's tokens instead."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.accounts import recovery, signin, tokens
from games.accounts import services as accounts
from games.accounts.selectors import user_view
from games.errors import Refusal
from games.infra.addresses import client_address
from games.infra.db import OUTAGES, outage
from games.infra.limits import windows
from games.models import User

from .base import live_page, next_page, shareable_origin, signed_in_user
from .errors import error_for_script, refusals_as_pages


class CredentialsForm(forms.Form):
    name = forms.CharField(max_length=200)
    password = forms.CharField(max_length=1024, strip=False)


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """Answers with the session's user, after making a guest if it had none."""
    try:
        user = signed_in_user(request)
        if user is None:
            windows.NEW_USERS.spend(client_address(request))
            user = accounts.create_guest(request.POST.get("name", "").strip() or None)
            login(request, user)
    except (Refusal, *OUTAGES) as error:
        return error_for_script(error if isinstance(error, Refusal) else outage(error))
    return JsonResponse(user_view(user))


@never_cache
@sensitive_post_parameters()
@refusals_as_pages
def register(request: HttpRequest) -> HttpResponse:
    def act(name: str, password: str) -> User:
        windows.NEW_USERS.spend(client_address(request))
        return accounts.register(name, password, caller=signed_in_user(request))

    if (user := signed_in_user(request)) and not user.guest:
        messages.info(
            request, f"You are signed in as {user.name}. To make another account, sign out first."
        )
        return redirect("home")
    response = _credentials_page(request, "frontend/register.html", act)
    if "codes" in request.POST and (user := signed_in_user(request)) and not user.guest:
        context = {"codes": recovery.issue_codes(user), "next": next_page(request)}
        return render(request, "frontend/recovery_codes.html", context)
    return response


@never_cache
@sensitive_post_parameters()
@refusals_as_pages
def sign_in(request: HttpRequest) -> HttpResponse:
    def act(name: str, password: str) -> User:
        windows.SIGN_INS.spend(client_address(request))
        return signin.check_password(name, password)

    return _credentials_page(request, "frontend/sign_in.html", act)


@never_cache
@sensitive_post_parameters()
@refusals_as_pages
def recover(request: HttpRequest) -> HttpResponse:
    def act(name: str, password: str) -> User:
        windows.SIGN_INS.spend(client_address(request))
        user = recovery.recover(name, request.POST.get("code", ""), password)
        left = user.recovery_codes.count()
        said = f"Your password is changed. Recovery codes left: {left}. Settings makes new ones."
        messages.info(request, said)
        return user

    return _credentials_page(request, "frontend/recover.html", act)


@live_page
def settings(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {
        "origin": shareable_origin(request),
        "next_rename_at": user and accounts.next_rename_at(user),
        "codes_left": user and user.recovery_codes.count(),
    }
    return render(request, "frontend/settings.html", context)


@require_POST
@refusals_as_pages
def sign_out(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    logout(request)
    if user:  # sockets of their other browsers close too, and reconnect by themselves
        tokens.revoke(user.tokens.none(), browsers_of=user)
    return redirect("home")


def _credentials_page(
    request: HttpRequest, template: str, act: Callable[[str, str], User]
) -> HttpResponse:
    form = CredentialsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            login(request, act(form.cleaned_data["name"], form.cleaned_data["password"]))
        except Refusal as refusal:
            for field, reasons in refusal.fields.get("errors", {None: refusal.detail}).items():
                form.add_error("password" if field == "new_password" else field, reasons)
        else:
            return redirect(next_page(request))
    return render(request, template, {"form": form})
