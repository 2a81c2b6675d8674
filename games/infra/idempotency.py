"""Idempotency keys, which make a repeated request take effect only once."""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken
from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from games import clock
from games.errors import IdempotencyConflict
from games.models import Receipt, User

KEEP_RECEIPTS = timedelta(hours=24)

Answer = tuple[int, bytes]  # status and body


def run_idempotently(
    user: User, key: str, request: bytes, act: Callable[[], Answer]
) -> tuple[Answer, bool]:
    """Call `act` at most once per key. Return the response, and whether it is a stored one.

    The receipt is created in the same transaction as the work, so a concurrent duplicate waits for
    it, and a refusal leaves the key unused.
    """
    digest, fingerprint = sha256(key.encode()).hexdigest(), sha256(request).hexdigest()
    # A response may contain a new token, so it is encrypted with a key that is not stored.
    cipher = Fernet(urlsafe_b64encode(salted_hmac(user.id, key, algorithm="sha256").digest()))
    with transaction.atomic():
        user.receipts.filter(created_at__lt=clock.now() - KEEP_RECEIPTS).delete()
        receipt, is_new = Receipt.objects.get_or_create(
            user=user, key_digest=digest, defaults={"fingerprint": fingerprint}
        )
        if is_new:
            receipt.status, body = act()
            receipt.body = cipher.encrypt(body)
            receipt.save()
    if receipt.fingerprint != fingerprint:
        raise IdempotencyConflict
    try:
        return (receipt.status, cipher.decrypt(bytes(receipt.body))), not is_new
    except InvalidToken:
        raise IdempotencyConflict(gettext("The answer for that key is no longer kept.")) from None
