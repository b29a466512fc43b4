"""How often a client may ask, and how long one that guesses wrongly must wait."""

import hmac
import math

from fastapi import HTTPException
from throttled import MemoryStore, Quota, Throttled, per_min

FREE_GUESSES = 3
WRONG_A_MINUTE = 20  # from all addresses together, since a stranger can take many
_MOST_WAIT_SECONDS = 300
_FORGIVEN_SECONDS = 24 * 3600  # after an address's last wrong guess
_MOST_CLIENTS = 2000  # that are remembered


def _store() -> MemoryStore:
    return MemoryStore(options={"MAX_SIZE": _MOST_CLIENTS})


def limiter(quota: Quota) -> Throttled:
    """Gives each key the quota. Its `limit` answers at once, and never sleeps."""
    return Throttled(using="gcra", quota=quota, store=_store())


def too_many(what: str, wait: float) -> HTTPException:
    seconds = math.ceil(wait)
    return HTTPException(429, f"Too many {what}. Wait {seconds} s.", {"Retry-After": str(seconds)})


class Guesses:
    """The guesses at one secret, such as the PIN. Only the server's event loop may call it."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._wrong = _store()
        self._waiting = _store()
        self._everybody = limiter(per_min(WRONG_A_MINUTE))

    def check(self, client: str, guess: str, right: str) -> None:
        """Each wrong guess past the first few doubles the wait, during which even the right one is refused."""
        if (wait := self._waiting.ttl(client)) > 0:
            raise too_many("wrong guesses", wait)
        if not self._everybody.peek(self._what).remaining:
            raise too_many("wrong guesses", 60 / WRONG_A_MINUTE)
        if right and hmac.compare_digest(ascii("".join(guess.split()).replace("-", "")), ascii(right)):
            self._wrong.set(client, 0, _FORGIVEN_SECONDS)
            return
        self._everybody.limit(self._what)
        wrong = int(self._wrong.get(client) or 0) + 1
        self._wrong.set(client, wrong, _FORGIVEN_SECONDS)
        if wrong > FREE_GUESSES:
            self._waiting.set(client, wrong, min(2 ** (wrong - FREE_GUESSES), _MOST_WAIT_SECONDS))
        raise HTTPException(401, f"That is not the {self._what}.")
