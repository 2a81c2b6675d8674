from django.db import models

from games import clock

from .races import Race


class Replay(models.Model):
    """A finished race's signed replay, kept as the bytes that are served."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="replay")
    body = models.BinaryField()

    def __str__(self) -> str:
        return f"Replay {self.pk}"


class SigningKey(models.Model):
    """A public key that has been used to sign replays. The private key is kept in a file."""

    kid = models.CharField(primary_key=True, max_length=43)
    jwk = models.JSONField()
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return self.kid
