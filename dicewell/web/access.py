"""Who may come in: the table's code, the GM's PIN, and the passes that they earn."""

import hashlib
import hmac
import json
import logging
import secrets
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from fastapi import Request, Response

from dicewell.system.stored import load, store
from dicewell.web.guard import client_of
from dicewell.web.rates import Guesses

FILE = "access.json"
_CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"  # none that looks like another on the OLED
_PASS_SECONDS = 400 * 24 * 3600  # as long as a browser keeps a cookie

_log = logging.getLogger(__name__)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


@dataclass(frozen=True)
class Keys:
    secret: str = field(default_factory=secrets.token_hex)
    code: str = field(default_factory=_new_code)
    pin: str = field(default_factory=lambda: f"{secrets.randbelow(10**6):06}")


class Access:
    """The keys outlast a restart, so phones stay joined. A `pin` stands in place of the one that was made up.

    With no `pin` and `makes_a_pin` false, nobody can be the GM.
    """

    def __init__(self, data: Path, pin: str = "", *, makes_a_pin: bool = True) -> None:
        self._file = data / FILE
        self._set_pin, self._makes_a_pin = pin, makes_a_pin
        self._pin_guesses = Guesses("PIN")
        self._code_guesses = Guesses("code")
        if kept := load(self._file, Keys):
            self._keys = kept
        else:
            self._keep(Keys())

    def _keep(self, keys: Keys) -> None:
        self._keys = keys
        try:
            store(self._file, asdict(keys))
        except OSError as error:
            _log.warning("Phones will have to join again after a restart: %s", error)

    @property
    def code(self) -> str:
        return self._keys.code

    @property
    def pin(self) -> str:
        return self._set_pin or self._keys.pin * self._makes_a_pin

    def renew_code(self) -> None:
        """Make a new join code. Every player has to join again."""
        self._keep(replace(self._keys, code=_new_code()))

    def check_code(self, request: Request, code: str) -> None:
        self._code_guesses.check(client_of(request.scope), code.upper(), self.code)

    def check_pin(self, request: Request, pin: str) -> None:
        self._pin_guesses.check(client_of(request.scope), pin, self.pin)

    def _signed(self, *words: object) -> str:
        return hmac.new(self._keys.secret.encode(), json.dumps(words).encode(), hashlib.sha256).hexdigest()[:32]

    def _cookie_name(self, role: str) -> str:
        """Browsers share cookies among ports, so each table has names of its own."""
        return f"dicewell_{role}_{self._signed('name')[:6]}"

    def _set_cookie(self, response: Response, role: str, token: str) -> None:
        response.set_cookie(self._cookie_name(role), token, _PASS_SECONDS, httponly=True, samesite="lax")

    def admit_gm(self, response: Response) -> None:
        self._set_cookie(response, "gm", self._signed("gm", self.pin))

    def admit_player(self, response: Response, campaign: str, character: int) -> None:
        self._set_cookie(response, "player", f"{character}.{self._signed(self.code, campaign, character)}")

    @property
    def camera_key(self) -> str:
        """The key in the camera phone's QR code. It changes with the code and the PIN."""
        return self._signed("camera", self.code, self.pin)[:16]

    def admit_camera(self, response: Response, key: str) -> bool:
        if right := hmac.compare_digest(ascii(key), ascii(self.camera_key)):
            self._set_cookie(response, "camera", key)
        return right

    def may_film(self, request: Request) -> bool:
        key = request.cookies.get(self._cookie_name("camera"), "")
        return hmac.compare_digest(ascii(key), ascii(self.camera_key)) or self.is_gm(request)

    def show_out(self, response: Response) -> None:
        for role in ("gm", "player", "camera"):
            response.delete_cookie(self._cookie_name(role))

    def is_gm(self, request: Request) -> bool:
        token = request.cookies.get(self._cookie_name("gm"), "")
        return bool(self.pin) and hmac.compare_digest(ascii(token), ascii(self._signed("gm", self.pin)))

    def player(self, request: Request, campaign: str) -> int | None:
        character, _, token = request.cookies.get(self._cookie_name("player"), "").partition(".")
        if not (character.isdecimal() and len(character) < 15):
            return None
        signed = self._signed(self.code, campaign, int(character))
        return int(character) if hmac.compare_digest(ascii(token), ascii(signed)) else None
