"""Pages for registering, signing in and out, and settings. They use the session cookie."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings as django_settings
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from frontend.invitations.links import ask_for_invitation, invitation_of
from games.accounts import recovery, signin, tokens
from games.accounts import services as accounts
from games.accounts.selectors import user_view
from games.errors import Forbidden, NameTaken, Refusal, Unauthenticated
from games.infra.addresses import client_address
from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.invitations.access import is_stranger, open_to_strangers
from games.invitations.services import admitting, check_invitation
from games.models import User
from games.models.users import handle_for

from .base import live_page, next_page, shareable_origin, signed_in_user, viewer_id
from .errors import error_for_script, error_page, refusals_as_pages
from .language import login_keeping_language
from .oauth import allow_redirect_to_app
from .repeats import form_id, redirect_resubmits

_CODES_SHOWN_FOR = timedelta(hours=1)


class CredentialsForm(forms.Form):
    name = forms.CharField(max_length=200)
    password = forms.CharField(max_length=1024, strip=False)


def sign_in_new_guest(request: HttpRequest) -> User:
    windows.NEW_USERS.spend(client_address(request))
    with admitting(invitation_of(request)):
        guest = accounts.create_guest(request.POST.get("name", "").strip() or None)
    login_keeping_language(request, guest)
    return guest


@open_to_strangers
@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """Sign in a new guest if nobody is signed in.

    Redirect to `next`, or return the user as JSON.
    """
    is_form = "next" in request.GET
    try:
        user = signed_in_user(request) or sign_in_new_guest(request)
    except (Refusal, *OUTAGE_ERRORS) as error:
        refusal = error if isinstance(error, Refusal) else report_outage(error)
        return error_page(refusal) if is_form else error_for_script(refusal)
    return redirect(next_page(request)) if is_form else JsonResponse(user_view(user))


@open_to_strangers
@never_cache
@sensitive_post_parameters()
@refusals_as_pages
@redirect_resubmits
@in_lane(lanes.PASSWORDS, "POST")
def register(request: HttpRequest) -> HttpResponse:
    """Show and handle the sign-up form, then show the new recovery codes until they are saved."""
    visitor = signed_in_user(request)
    if visitor and not visitor.guest and not _is_registering_again(request, visitor):
        return _after_registering(request, visitor)
    seed, invitation = form_id(request), invitation_of(request)
    if is_stranger(viewer_id(request)) and request.method != "POST":
        try:
            check_invitation(invitation)
        except Forbidden as refusal:
            return ask_for_invitation(request, refusal)

    def act(name: str, password: str) -> User:
        windows.NEW_USERS.spend(client_address(request))
        user = _register_once(name, password, visitor, invitation)
        recovery.issue_first_codes(user, seed)
        return user

    response = _credentials_page(request, "frontend/register.html", act, request.get_full_path())
    if response.status_code == 302:
        response.set_cookie(
            _codes_cookie(),
            seed,
            max_age=_CODES_SHOWN_FOR,
            path=request.path,
            secure=django_settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def _is_registering_again(request: HttpRequest, user: User) -> bool:
    return handle_for(request.POST.get("name", "")) == user.handle


def _register_once(name: str, password: str, visitor: User | None, invitation: str) -> User:
    """Create the account, or return it if an earlier submission of the form created it."""
    try:
        with admitting(invitation, visitor):
            return accounts.register(name, password, caller=visitor)
    except (NameTaken, Forbidden):  # The first submission may have used the invitation up.
        with suppress(Refusal):
            owner = signin.check_password(name, password)
            if visitor in (None, owner):  # A different guest would silently lose their races.
                return owner
        raise


def _after_registering(request: HttpRequest, user: User) -> HttpResponse:
    if "saved" in request.POST:
        response = redirect(next_page(request))
        response.delete_cookie(_codes_cookie(), path=request.path, samesite="Lax")
        return response
    if codes := recovery.unspent_codes(user, request.COOKIES.get(_codes_cookie(), "")):
        return _form_page(request, "frontend/recovery_codes.html", {"codes": codes})
    messages.info(
        request,
        gettext(
            "You are signed in as %(name)s. Settings makes new recovery codes. To make another "
            "account, sign out first."
        )
        % {"name": user.name},
    )
    return redirect(next_page(request))


def _codes_cookie() -> str:
    """Return the name of the cookie that holds the seed of a new account's recovery codes.

    The server keeps no copy of the seed.
    """
    return f"{django_settings.SESSION_COOKIE_NAME}_codes"


@open_to_strangers
@never_cache
@sensitive_post_parameters()
@refusals_as_pages
@redirect_resubmits
@in_lane(lanes.PASSWORDS, "POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    def act(name: str, password: str) -> User:
        windows.SIGN_INS.spend(client_address(request))
        return signin.check_password(name, password)

    return _credentials_page(request, "frontend/sign_in.html", act, next_page(request))


@open_to_strangers
@never_cache
@sensitive_post_parameters()
@refusals_as_pages
@redirect_resubmits
@in_lane(lanes.PASSWORDS, "POST")
def recover(request: HttpRequest) -> HttpResponse:
    def act(name: str, password: str) -> User:
        windows.SIGN_INS.spend(client_address(request))
        user = _recover_once(name, request.POST.get("code", ""), password)
        count = user.recovery_codes.count()
        messages.info(
            request,
            gettext(
                "Your password is changed, and all other sign-ins, apps and tokens have ended. "
                "Recovery codes left: %(count)s. Settings makes new ones."
            )
            % {"count": count},
        )
        return user

    return _credentials_page(request, "frontend/recover.html", act, next_page(request))


def _recover_once(name: str, code: str, password: str) -> User:
    """Recover the account, or return it if an earlier submission of the form just did so."""
    try:
        return recovery.recover(name, code, password)
    except Unauthenticated:
        if recovery.was_just_spent(name, code):
            with suppress(Unauthenticated):
                return signin.check_password(name, password)
        raise


@live_page
def settings(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {
        "origin": shareable_origin(request),
        "next_rename_at": user and accounts.next_rename_at(user),
        "codes_left": user and user.recovery_codes.count(),
    }
    return render(request, "frontend/settings.html", context)


@open_to_strangers
@require_POST
@refusals_as_pages
def sign_out(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    logout(request)
    if user:  # This also closes sockets in their other browsers, which then reconnect.
        tokens.revoke(user.tokens.none(), browsers_of=user)
    response = redirect("home")
    # The next person to sign in here would otherwise be given this user's language.
    response.delete_cookie(django_settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    return response


def _credentials_page(
    request: HttpRequest, template: str, act: Callable[[str, str], User], destination: str
) -> HttpResponse:
    """Handle a name and password form: sign in the user that `act` returns, or show its errors."""
    form = CredentialsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            login_keeping_language(
                request, act(form.cleaned_data["name"], form.cleaned_data["password"])
            )
        except Refusal as refusal:
            for field, reasons in refusal.fields.get("errors", {None: refusal.detail}).items():
                form.add_error("password" if field == "new_password" else field, reasons)
        else:
            return redirect(destination)
    return _form_page(request, template, {"form": form, "form_id": form_id(request)})


def _form_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render a form that redirects to the `next` page, which may be the OAuth consent page."""
    wanted = next_page(request)
    route = is_valid_path(urlsplit(wanted).path)
    leads_to = route.url_name if route else None
    context |= {
        "guest_url": "/" if leads_to == "challenge" else wanted,  # a new guest has no challenges
        "is_for_app": leads_to == "oauth-authorize",
    }
    response = render(request, template, context)
    return allow_redirect_to_app(response) if context["is_for_app"] else response
