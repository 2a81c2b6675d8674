"""Doing a creating request once, however often it is sent."""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken
from django.db import transaction
from django.utils.crypto import salted_hmac

from games import clock
from games.errors import IdempotencyConflict
from games.models import Receipt, User

KEEP_RECEIPTS = timedelta(hours=24)

Answer = tuple[int, bytes]  # status and body


def run_idempotently(
    user: User, key: str, request: bytes, act: Callable[[], Answer]
) -> tuple[Answer, bool]:
    """Act once for a key. Returns the answer, and whether it is an earlier one.

    The receipt is claimed in the same transaction as the work, so a twin request waits for it and
    a refusal leaves the key unused.
    """
    digest, fingerprint = sha256(key.encode()).hexdigest(), sha256(request).hexdigest()
    # An answer may hold a new token. The database alone is not enough to read it.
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
        raise IdempotencyConflict("The answer for that key is no longer kept.") from None
