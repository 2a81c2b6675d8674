from django.urls import path

from frontend.views.shells import shell

from . import views

urlpatterns = [
    path("quick", views.quick_match, name="quick"),
    path("shells/search", shell, {"template": "frontend/quick.html"}),
    path("shells/quick", shell, {"template": "frontend/modes/quick.html"}),
]
robots_disallow = ["quick"]
