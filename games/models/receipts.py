from django.db import models

from games import clock

from .users import User


class Receipt(models.Model):
    """The stored response to a request with an Idempotency-Key, sent again on a retry."""

    user = models.ForeignKey(User, models.CASCADE, related_name="receipts", db_index=False)
    key_digest = models.CharField(max_length=64)
    fingerprint = models.CharField(
        max_length=64, help_text="A hash of the request's route and body."
    )
    status = models.PositiveSmallIntegerField(default=0)
    body = models.BinaryField(help_text="The response's body, encrypted.")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key_digest"], name="one_receipt")]

    def __str__(self) -> str:
        return f"Receipt {self.pk}"
