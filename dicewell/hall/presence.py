"""Which tables are online, and which of two with one name has it. None of this outlasts the hall's process."""

from dataclasses import dataclass

from dicewell.hall.messages import MOST_TABLES, SILENT_SECONDS


@dataclass
class _Rival:
    name: str
    heard_at: float
    refused: bool = False


class Presences:
    """A table's `run` is new each time that it starts.

    A second run under a name may only be the same table after a power cut. So it is not told that the name is taken
    until the first has been heard again.
    """

    def __init__(self) -> None:
        self._heard_at: dict[str, float] = {}
        self._gone: set[str] = set()
        self._runs: dict[str, str] = {}
        self._rivals: dict[str, _Rival] = {}

    def is_online(self, name: str, now: float) -> bool:
        return name not in self._gone and now - self._heard_at.get(name, -1e9) < SILENT_SECONDS

    def admits(self, name: str, run: str, now: float) -> bool:
        """Whether a message from this run speaks for the name."""
        if self._runs.get(name, run) != run and self.is_online(name, now):
            if run in self._rivals or len(self._rivals) < MOST_TABLES:
                self._rivals.setdefault(run, _Rival(name, now)).heard_at = now
            return False
        self._rivals.pop(run, None)
        for rival in self._rivals.values():
            rival.refused |= rival.name == name
        if name in self._runs or len(self._runs) < 2 * MOST_TABLES:
            self._runs[name] = run
        return True

    def heard(self, name: str, now: float) -> None:
        self._heard_at[name] = now

    def came(self, name: str) -> None:
        self._gone.discard(name)

    def went(self, name: str, run: str) -> None:
        self._rivals.pop(run, None)
        if self._runs.get(name, run) == run and len(self._gone) < 2 * MOST_TABLES:
            self._gone.add(name)

    def forget_runs(self) -> None:
        """Forget which run has each name. While the broker was down, a table may have stopped unannounced."""
        self._runs.clear()

    def refused(self, now: float) -> dict[str, str]:
        """The name that each refused run wants."""
        self._rivals = {run: each for run, each in self._rivals.items() if now - each.heard_at < SILENT_SECONDS}
        return {run: each.name for run, each in self._rivals.items() if each.refused}
