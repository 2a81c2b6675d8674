"""A stock DRF view that reads one row, under Django's own ASGI handler and starter middleware."""

import django
from django.conf import settings

from config.settings import DATA_DIR

settings.configure(
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "stock.db"}},
    INSTALLED_APPS=[f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
)
django.setup()

from django.contrib.auth.models import Group  # noqa: E402
from django.core.asgi import get_asgi_application  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.urls import path  # noqa: E402
from rest_framework.generics import RetrieveAPIView  # noqa: E402
from rest_framework.serializers import ModelSerializer  # noqa: E402


class GroupSerializer(ModelSerializer):  # type: ignore[type-arg]
    class Meta:
        model = Group
        fields = ["id", "name"]


view = RetrieveAPIView.as_view(queryset=Group.objects.all(), serializer_class=GroupSerializer)
urlpatterns = [path("rows/<int:pk>", view)]

if __name__ == "__main__":
    import sys

    import uvicorn

    call_command("migrate", verbosity=0)
    Group.objects.create(name="A row")
    uvicorn.run(get_asgi_application(), port=int(sys.argv[1]), lifespan="off", log_level="error")
