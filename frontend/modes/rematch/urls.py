from django.urls import path

from frontend.views.shells import shell

urlpatterns = [path("shells/rematch", shell, {"template": "frontend/modes/rematch.html"})]
