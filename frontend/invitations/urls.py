from django.urls import path

from . import views

urlpatterns = [path("join", views.join, name="join")]
