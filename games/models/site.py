from django.db import models


class Site(models.Model):
    """The one row that all servers of a site share."""

    checked_at = models.DateTimeField(help_text="Written by the health check, to prove it can.")

    def __str__(self) -> str:
        return "The site"
