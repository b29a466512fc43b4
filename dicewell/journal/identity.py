"""A campaign's identity. It is a label in its folder, so a rename or a repair keeps it and an import does not."""

import secrets
from pathlib import Path

from dicewell.system.disk import label, set_label

_LABEL = "id"


def stored(folder: Path) -> str | None:
    return label(folder, _LABEL)


def renew(folder: Path) -> str:
    identity = secrets.token_hex(8)
    set_label(folder, _LABEL, identity)
    return identity


def of(folder: Path) -> str:
    """A campaign from an earlier release is given an identity when one is first wanted."""
    return stored(folder) or renew(folder)
