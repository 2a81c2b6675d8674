from django.urls import path

from . import views

urlpatterns = [
    path("quick", views.quick_match, name="quick"),
]
