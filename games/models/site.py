from django.db import models


class Site(models.Model):
    """The one row that all servers of a site share."""

    checked_at = models.DateTimeField(help_text="Written by the health check, to prove it can.")
    secret_mark = models.CharField(max_length=16, help_text="A fingerprint of the session secret.")

    def __str__(self) -> str:
        return "The site"
