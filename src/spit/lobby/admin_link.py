"""The link that lets a browser into the host's page. Only hashes of secrets are stored."""

import secrets

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby.secret import hashed, new_secret
from spit.store import admin_access
from spit.store.admin_access import Access

PATH = "/admin"
STAYS_S = 30 * 24 * 3600
"""How long a browser stays in. The link can then let it in again."""
MOST_BROWSERS = 20


def make(db: Connection) -> str:
    """Gives the secret of a new link. The old one, and all that it let in, are shut out."""
    secret = new_secret()
    admin_access.save(db, Access(hashed(secret)))
    return secret


def withdraw(db: Connection) -> None:
    admin_access.save(db, None)


def sign_in(db: Connection, secret: str, old_cookie: str, now: int) -> str:
    """Gives the browser's new cookie, which takes the place of any that it had."""
    access = admin_access.load(db)
    if access is None or not secrets.compare_digest(hashed(secret), access.link_hash):
        raise RequestError("wrong_link")
    cookie = new_secret()
    browsers = [*_without(access, old_cookie).items(), (hashed(cookie), now + STAYS_S)]
    admin_access.save(db, Access(access.link_hash, dict(browsers[-MOST_BROWSERS:])))
    return cookie


def sign_out(db: Connection, cookie: str) -> None:
    if access := admin_access.load(db):
        admin_access.save(db, Access(access.link_hash, _without(access, cookie)))


def lets_in(access: Access, cookie: str, now: int) -> bool:
    return now < access.browsers.get(hashed(cookie), 0)


def _without(access: Access, cookie: str) -> dict[str, int]:
    return {each: until for each, until in access.browsers.items() if each != hashed(cookie)}
