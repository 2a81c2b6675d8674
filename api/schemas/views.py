from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation

from api.common.problems import problem_response
from games.errors import MethodNotAllowed
from games.infra.addresses import site_origin
from games.invitations.access import open_to_strangers

from .asyncapi import asyncapi
from .openapi import openapi
from .reference import reference


@open_to_strangers
def document(request: HttpRequest, name: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        response = problem_response(MethodNotAllowed("This can only be read."))
        response["Allow"] = "GET, HEAD"
        return response
    origin = site_origin(request)
    with translation.override("en"):
        if name in ("openapi", "asyncapi"):
            found = openapi() if name == "openapi" else asyncapi(origin)
            return JsonResponse(found, headers={"Content-Language": "en"})
        context = reference(openapi(), asyncapi(origin)) | {"origin": origin}
    return render(request, "api/reference.html", context)
