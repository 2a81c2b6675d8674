"""Finding the invitation that a visitor has brought to a page, or asking for one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.errors import Forbidden


def invitation_of(request: HttpRequest) -> str:
    """Return an invitation's code or link from the form, the address, or the next page's."""
    wanted = request.GET.get("next", "")
    given = request.POST.get("invite") or request.GET.get("invite")
    return given or (wanted if "invite=" in wanted else "")


def ask_for_invitation(request: HttpRequest, refusal: Forbidden) -> HttpResponse:
    context = {"error": refusal.detail}
    return render(request, "frontend/invitations/needed.html", context, status=refusal.status)
