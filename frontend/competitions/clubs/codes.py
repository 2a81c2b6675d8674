"""The printable sheet with a member's sign-in code, and the page that takes the code."""

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from frontend.views.base import link_context, live_page, signed_in_user
from frontend.views.errors import refusals_as_pages
from frontend.views.language import login_keeping_language
from frontend.views.repeats import form_id, redirect_resubmits
from games.competitions.clubs import codes
from games.competitions.clubs.selectors import get_club
from games.errors import Forbidden, Invalid, NameTaken, Unauthenticated
from games.infra.addresses import client_address
from games.infra.limits import windows
from games.invitations.access import open_to_strangers


@live_page
def code_sheet(request: HttpRequest, club_id: str) -> HttpResponse:
    """Make a member, or renew one's code, and show it. Sending the form again shows the same."""
    organiser = signed_in_user(request)
    if request.method != "POST" or organiser is None:
        return redirect("club", club_id)
    seed, name = form_id(request), request.POST.get("name", "")
    context = link_context(request, "/code") | {"club_id": club_id, "form_id": seed, "name": name}
    try:
        if user_id := request.POST.get("user"):
            member, code = codes.renew_code(club_id, organiser, user_id, seed)
        else:
            member, code = codes.make_member(club_id, organiser, name, f"{seed} {name!a}")
    except (Invalid, NameTaken) as refusal:
        return render(
            request, "frontend/clubs/code_sheet.html", context | {"errors": refusal.reasons}
        )
    # The code is in the fragment, which a browser does not send, so that no log gets it.
    picture = segno.make(f"{context['link']}#{code}").svg_inline(light="#fff", omitsize=True)
    context |= {"member": member, "code": code, "title": get_club(club_id).title}
    return render(request, "frontend/clubs/code_sheet.html", context | {"qr": mark_safe(picture)})


@open_to_strangers
@never_cache
@sensitive_post_parameters()
@refusals_as_pages
@redirect_resubmits
def sign_in(request: HttpRequest) -> HttpResponse:
    context = {"form_id": form_id(request)}
    if request.method == "POST":
        windows.SIGN_INS.spend(client_address(request))
        try:
            found = codes.check_code(request.POST.get("code", "")[:200])
        except (Unauthenticated, Forbidden) as refusal:
            context["error"] = str(refusal.detail)
        else:
            login_keeping_language(request, found.user)
            return redirect("club", found.club_id)
    return render(request, "frontend/clubs/code.html", context)
