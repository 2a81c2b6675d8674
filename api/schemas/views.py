from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation

from api.common.problems import problem_response
from games.errors import MethodNotAllowed
from games.infra.addresses import site_origin

from .asyncapi import asyncapi
from .openapi import openapi
from .reference import reference


def document(request: HttpRequest, name: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        response = problem_response(MethodNotAllowed("This can only be read."))
        response["Allow"] = "GET, HEAD"
        return response
    with translation.override("en"):
        response = _document(request, name)
    response["Content-Language"] = "en"
    return response


def _document(request: HttpRequest, name: str) -> HttpResponse:
    if name == "openapi":
        return JsonResponse(openapi())
    origin = site_origin(request)
    if name == "asyncapi":
        return JsonResponse(asyncapi(origin))
    context = reference(openapi(), asyncapi(origin)) | {"origin": origin}
    return render(request, "api/reference.html", context)
