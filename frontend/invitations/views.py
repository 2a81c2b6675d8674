"""The page to which an invitation leads."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from frontend.views.accounts import sign_in_new_guest
from frontend.views.base import next_page
from frontend.views.errors import refusals_as_pages
from games.errors import Forbidden, Invalid, NameTaken
from games.infra.addresses import site_origin
from games.invitations.access import open_to_strangers
from games.invitations.services import check_invitation

from .links import ask_for_invitation, invitation_of


@open_to_strangers
@never_cache
@refusals_as_pages
@csrf_exempt  # Coming in changes the token, and a second tap or tab should still lead home.
def join(request: HttpRequest) -> HttpResponse:
    """Ask someone who is invited for their name, and anyone else for an invitation."""
    invitation = invitation_of(request)
    if not settings.BY_INVITATION:
        return redirect(next_page(request))
    try:
        path = check_invitation(invitation)
    except Forbidden as refusal:
        if request.user.is_authenticated:
            return redirect(next_page(request))
        return ask_for_invitation(request, refusal)
    if not path.startswith(reverse("join")):  # A club's has a page of its own.
        return redirect(path)
    if request.user.is_authenticated:
        return redirect(next_page(request))
    return _ask_for_name(request)


@csrf_protect
def _ask_for_name(request: HttpRequest) -> HttpResponse:
    errors = []
    if request.method == "POST":
        try:
            guest = sign_in_new_guest(request)
        except (Invalid, NameTaken) as refusal:
            errors = refusal.reasons
        else:
            welcome = gettext("You play as %(name)s, a guest.") % {"name": guest.name}
            messages.info(request, welcome)
            return redirect(next_page(request))
    preview = {
        "title": settings.SITE_NAME,
        "description": gettext("You are invited to race at solitaire. All it takes is your name."),
    }
    context = {"errors": errors, "preview": preview, "origin": site_origin(request)}
    return render(request, "frontend/invitations/join.html", context)
