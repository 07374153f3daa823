"""The GM's credentials: the token of the one paired phone, and the API key for local programs."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import SystemRandom

from hackdeck.table.saves.save_folder import SaveFolder

OFFER_SECONDS = 120.0
KEY_FILE, NOTE = "api-key", "paired"
PLAIN_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none can be mistaken for another
TOKEN_BYTES = 32
log = logging.getLogger(__name__)


def new_code() -> str:
    """A code has nearly 50 bits, and is short enough for a QR code of 25 modules."""
    return "".join(SystemRandom().choices(PLAIN_LETTERS, k=10))


def new_token() -> str:
    return os.urandom(TOKEN_BYTES).hex()


@dataclass
class Offer:
    code: str
    until: float
    claim: bytes = b""
    token: str = ""  # set when a phone redeems the code


class Pairing:
    """Only `admits` and `key` may be used off the daemon's loop."""

    def __init__(self, save_folder: SaveFolder, clock: Callable[[], float]) -> None:
        self._save_folder, self._clock = save_folder, clock
        self.paired = save_folder.note(NOTE, str, "")  # the hash of the phone's token, if any
        self._offer: Offer | None = None
        self.key = (
            _load_or_make_key(save_folder.folder / KEY_FILE) if save_folder.folder else new_token()
        )

    def admits(self, token: str, local: bool) -> bool:
        digest = _hash(token)
        return digest == self.paired or (local and digest == _hash(self.key))

    def offer(self, code: str) -> Offer:
        self._offer = Offer(code, self._clock() + OFFER_SECONDS)
        return self._offer

    def withdraw(self) -> None:
        if self._offer and not self._offer.token:
            self._offer = None

    def is_open(self, code: str) -> bool:
        offer = self._offered(code)
        return bool(offer and not offer.token)

    def redeem(self, code: str, claim: bytes = b"") -> str | None:
        """Give a token to the first phone that sends the code, and unpair the phone before it.

        A double tap sends one `claim` twice, and the browser keeps only the second answer, so the
        same claim gets the same token again.
        """
        if not (offer := self._offered(code)):
            return None
        if offer.token:
            return offer.token if claim and _hash(claim.hex()) == _hash(offer.claim.hex()) else None
        offer.claim, offer.token = claim, new_token()
        self._save(_hash(offer.token))
        return offer.token

    def revoke(self) -> None:
        self._offer = None
        self._save("")

    def _offered(self, code: str) -> Offer | None:
        offer = self._offer
        fresh = offer and self._clock() < offer.until and _hash(code.upper()) == _hash(offer.code)
        return offer if fresh else None

    def _save(self, digest: str) -> None:
        self.paired = digest
        self._save_folder.keep(NOTE, digest)


def _hash(secret: str) -> str:
    """Secrets are compared by hash, so the time that a comparison takes tells nothing of them."""
    from hashlib import sha256

    return sha256(secret.encode(errors="replace")).hexdigest()


def _load_or_make_key(path: Path) -> str:
    with suppress(OSError, ValueError):
        if len(key := path.read_text().strip()) == 2 * TOKEN_BYTES:
            return key
    key = new_token()
    try:
        path.touch(0o600)
        path.write_text(f"{key}\n")
    except OSError as error:
        log.warning("cannot write %s: %s", path, error.strerror)
    return key
