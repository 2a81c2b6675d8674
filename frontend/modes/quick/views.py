from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.views.base import live_page, signed_in_user
from games.modes.quick import queue


@live_page
def quick_match(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if unfinished := user and queue.resume_match(user):
        return redirect("race", unfinished.id)
    return render(request, "frontend/quick.html")
