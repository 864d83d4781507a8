"""The secrets in cookies, keys and links: making one, and the form in which it is stored."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    """A secret as it is stored, so that a copy of the database opens no seat."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
