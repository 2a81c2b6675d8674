"""Handling a double submission of a form that signs the visitor in."""

import secrets
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from games.accounts.selectors import token_digest

from .errors import View

_LAST_FORM = "last_form"
_ID_BYTES = 16


def form_id(request: HttpRequest) -> str:
    """Return the random id that the submitted form carries, or else a new one."""
    sent = request.POST.get("form_id", "")
    return sent if len(sent) == 2 * _ID_BYTES and sent.isalnum() else secrets.token_hex(_ID_BYTES)


def redirect_resubmits(view: View[[]]) -> View[[]]:
    """Decorate a sign-in view so that a resubmitted form redirects as it did the first time.

    Signing in rotates the CSRF token, so Django would otherwise reject the resubmission. Every
    other request gets the usual CSRF check.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, /) -> HttpResponse:
        if request.method != "POST":
            return protected(request)
        digest = token_digest(form_id(request))
        last_digest, destination = request.session.get(_LAST_FORM, ("", ""))
        if digest == last_digest and request.user.is_authenticated:
            return redirect(destination)
        response = protected(request)
        if response.status_code == 302 and "form_id" in request.POST:
            request.session[_LAST_FORM] = (digest, response["Location"])
        return response

    return answer
