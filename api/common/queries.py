from django.utils.translation import gettext
from rest_framework.request import Request

from games.errors import Invalid


def read_flag(request: Request, name: str) -> bool:
    given = request.query_params.get(name, "false").lower()
    if given not in ("true", "false"):
        raise Invalid({name: [gettext("Must be true or false.")]})
    return given == "true"
