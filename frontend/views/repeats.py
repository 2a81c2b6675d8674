"""Answering a form that signs the visitor in, when it is sent a second time."""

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
    """Return the random id that this copy of a form carries, or else a new one."""
    sent = request.POST.get("form_id", "")
    return sent if len(sent) == 2 * _ID_BYTES and sent.isalnum() else secrets.token_hex(_ID_BYTES)


def redirect_resubmits(view: View[[]]) -> View[[]]:
    """Send a repeat of the form that signed this browser in to where the first one led.

    Signing in replaces the CSRF token, so Django would refuse the repeat as forged. Every other
    request gets the usual check.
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
