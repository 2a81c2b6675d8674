"""The admin's "Change password" page, which uses the same service as the Settings page."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import ValidationError
from django.urls import reverse_lazy

from games.accounts.passwords import change_password
from games.accounts.signin import confirm_password
from games.errors import Invalid
from games.models import User


class ChangePasswordForm(AdminPasswordChangeForm):
    user: User

    def clean_old_password(self) -> str:
        """Check the old password through the sign-in backend, so that guesses are limited."""
        password: str = self.cleaned_data["old_password"]
        try:
            confirm_password(self.user, password)
        except Invalid:
            raise ValidationError(self.error_messages["password_incorrect"]) from None
        return password

    def save(self, commit: bool = True) -> User:
        given = self.cleaned_data
        change_password(self.user, given["old_password"], given["new_password1"])
        return self.user


class ChangePasswordView(PasswordChangeView):
    form_class = ChangePasswordForm
    success_url = reverse_lazy("admin:password_change_done")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | admin.site.each_context(self.request)
