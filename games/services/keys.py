"""The key that signs replays."""

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings

from games import keyfiles
from games.db import writing
from games.engine.replay.signatures import public_jwk
from games.models import SigningKey


def signing_key() -> Ed25519PrivateKey:
    """This server's key, made on first use. Its public half is on record before it signs."""
    pem = keyfiles.read_or_create(settings.SIGNING_KEY_FILE, _new_pem)
    key = serialization.load_pem_private_key(pem, password=None)
    assert isinstance(key, Ed25519PrivateKey)
    jwk = public_jwk(key.public_key())
    if not SigningKey.objects.filter(kid=jwk["kid"]).exists():
        with writing():
            SigningKey.objects.get_or_create(kid=jwk["kid"], defaults={"jwk": jwk})
    return key


def _new_pem() -> bytes:
    return Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
