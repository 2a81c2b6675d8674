from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from api.problems import problem_response
from api.schemas.asyncapi import asyncapi
from api.schemas.openapi import openapi
from api.schemas.reference import reference
from games.errors import MethodNotAllowed
from games.infra.addresses import site_origin


def document(request: HttpRequest, name: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        response = problem_response(MethodNotAllowed("This can only be read."))
        response["Allow"] = "GET, HEAD"
        return response
    if name == "openapi":
        return JsonResponse(openapi())
    origin = site_origin(request)
    if name == "asyncapi":
        return JsonResponse(asyncapi(origin))
    context = reference(openapi(), asyncapi(origin)) | {"origin": origin}
    return render(request, "api/reference.html", context)
