"""Ed25519 signatures over a replay's RFC 8785 form, and public keys as a JWK set."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any, Literal, TypeAlias

import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from ..errors import UnreadableReplay, reason
from ..views import Json

SignatureStatus: TypeAlias = Literal["good", "bad", "unknown_key", "none"]
Keys: TypeAlias = Mapping[str, Ed25519PublicKey]  # by `kid`


def public_jwk(key: Ed25519PublicKey) -> Json:
    """Return the key as a JWK whose `kid` is its RFC 7638 thumbprint."""
    members = {"crv": "Ed25519", "kty": "OKP", "x": _encode(key.public_bytes_raw())}
    kid = _encode(sha256(rfc8785.dumps(members)).digest())
    return members | {"kid": kid, "use": "sig", "alg": "EdDSA"}


def read_keys(jwk_set: Any) -> Keys:
    """Return the Ed25519 keys of a JWK set, indexed by thumbprint and by any `kid` they have.

    As RFC 7517 asks, skip keys of other types and damaged keys. Raise `UnreadableReplay` if this is
    not a JWK set, or if all its Ed25519 keys are damaged.
    """
    match jwk_set:
        case {"keys": list(members)}:
            jwks = [jwk for jwk in members if isinstance(jwk, dict) and jwk.get("crv") == "Ed25519"]
        case {"crv": "Ed25519"}:  # A user may have copied one key out of its set.
            jwks = [jwk_set]
        case _:
            raise UnreadableReplay(reason("not_a_key_set"))
    keys = {}
    for jwk in jwks:
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            key = Ed25519PublicKey.from_public_bytes(_decode(jwk["x"].rstrip("=")))
            keys[public_jwk(key)["kid"]] = key
            keys.setdefault(jwk["kid"], key)
    if jwks and not keys:
        raise UnreadableReplay(reason("damaged_keys"))
    return keys


def sign(replay: Json, key: Ed25519PrivateKey) -> Json:
    kid = public_jwk(key.public_key())["kid"]
    return replay | {"signature": {"kid": kid, "ed25519": _encode(key.sign(_signed_bytes(replay)))}}


def check_signature(replay: Json, keys: Keys) -> SignatureStatus:
    match replay.get("signature"):
        case None:
            return "none"
        case {"kid": str(kid), "ed25519": str()} if kid not in keys:
            return "unknown_key"
        case {"kid": str(kid), "ed25519": str(signature)}:
            try:
                keys[kid].verify(_decode(signature), _signed_bytes(replay))
            except (InvalidSignature, ValueError, RecursionError):
                # This includes a replay with no canonical form, which cannot have been signed.
                return "bad"
            return "good"
    return "bad"


def _signed_bytes(replay: Json) -> bytes:
    return rfc8785.dumps({name: value for name, value in replay.items() if name != "signature"})


def _encode(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def _decode(text: str) -> bytes:
    data = urlsafe_b64decode(text + "==")
    if _encode(data) != text:  # The decoder silently ignores stray characters and spare bits.
        raise ValueError("not unpadded base64url")
    return data
