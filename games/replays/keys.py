"""The key that signs replays."""

from contextlib import suppress

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.engine.replay.signatures import public_jwk
from games.infra import keyfiles
from games.models import SigningKey


def get_or_create_signing_key() -> Ed25519PrivateKey:
    """Return the signing key, creating it if needed. It is not cached, so rotation is instant."""
    key = _load(keyfiles.read_or_create(settings.SIGNING_KEY_FILE, _new_pem))
    _store_public_key(key)
    return key


def rotate_signing_key() -> str:
    """Replace the signing key, and return the new `kid`. The old private key is destroyed."""
    pem = _new_pem()
    kid = _store_public_key(_load(pem))
    keyfiles.replace(settings.SIGNING_KEY_FILE, pem)
    return kid


def _store_public_key(key: Ed25519PrivateKey) -> str:
    jwk = public_jwk(key.public_key())
    SigningKey.objects.get_or_create(kid=jwk["kid"], defaults={"jwk": jwk})
    return str(jwk["kid"])


def _load(pem: bytes) -> Ed25519PrivateKey:
    with suppress(ValueError, TypeError):
        key = serialization.load_pem_private_key(pem, password=None)
        if isinstance(key, Ed25519PrivateKey):
            return key
    raise ImproperlyConfigured(
        f"{settings.SIGNING_KEY_FILE} is not an Ed25519 private key in PEM, without a password."
    )


def _new_pem() -> bytes:
    return Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
