"""A device that may be absent, vanish, hang or come back, and never holds up the table."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from dicewell.live.host import Host
from dicewell.table import Device, View

RETRY_SECONDS = 1.0
HANG_SECONDS = 3.5  # just past the drivers' own time-outs
_MOST_HUNG = 4  # threads of one part; a call that hangs in the kernel cannot be ended, only left behind

_log = logging.getLogger(__name__)


class Driver(Protocol):
    def work(self, view: View, now: float) -> float:
        """Gives the seconds until it next has work, should the view not change. A fault is an OSError."""

    def close(self) -> None: ...


@dataclass(eq=False)
class _Shift:
    """One thread's hold on the device."""

    driver: Driver | None = None
    due_by: float | None = None  # for the call that it is in
    retry_at: float = float("-inf")
    thread: threading.Thread | None = None


class Part:
    """Either `start` it, or call `turn` by hand. One that is not `expected` goes unmentioned until it has worked."""

    def __init__(
        self,
        name: str,
        connect: Callable[[], Driver],
        host: Host,
        *,
        expected: bool = True,
        connect_seconds: float = HANG_SECONDS,
        on_hang: Callable[[], None] = lambda: None,
        stopwatch: Callable[[], float] = time.monotonic,
    ) -> None:
        self.name, self._connect, self._host = name, connect, host
        self._expected, self._connect_seconds, self._stopwatch = expected, connect_seconds, stopwatch
        self._shift, self._hung = _Shift(), list[threading.Thread]()
        self._wake, self._stopping = threading.Event(), False
        self._told: Device | None = None
        self._has_worked, self._on_hang = False, on_hang

    def start(self) -> None:
        self._host.on_change.append(self._wake.set)
        self._host.on_turn.append(self._mind)
        self._begin(self._shift)

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        if self._shift.thread:
            self._shift.thread.join(1)
        else:
            self._let_go(self._shift)

    def turn(self) -> None:
        self._work(self._shift)

    def _begin(self, shift: _Shift) -> None:
        self._shift, shift.thread = shift, threading.Thread(target=self._run, args=[shift], name=self.name, daemon=True)
        shift.thread.start()

    def _run(self, shift: _Shift) -> None:
        while shift is self._shift and not self._stopping:
            self._wake.clear()
            if (pause := self._work(shift)) and not self._stopping:
                self._wake.wait(pause)
        self._let_go(shift)

    def _work(self, shift: _Shift) -> float:
        if (early := shift.retry_at - self._host.clock()) > 0:
            return early
        try:
            if not shift.driver:
                shift.due_by = self._stopwatch() + self._connect_seconds
                shift.driver = self._connect()
            shift.due_by = self._stopwatch() + HANG_SECONDS
            pause = shift.driver.work(self._host.snapshot.view, self._host.clock()) if shift is self._shift else 0
            self._tell(shift, None)
            return pause
        except Exception as error:  # a library's own errors, or a fault of ours, are a failed device too
            self._let_go(shift)
            self._tell(shift, str(error) or type(error).__name__)
            shift.retry_at = self._host.clock() + RETRY_SECONDS
            return RETRY_SECONDS
        finally:
            shift.due_by = None

    def _let_go(self, shift: _Shift) -> None:
        driver, shift.driver = shift.driver, None
        if driver:
            with suppress(Exception):
                driver.close()

    def _mind(self) -> None:
        shift, due_by = self._shift, self._shift.due_by
        if due_by is not None and self._stopwatch() > due_by and shift.thread:
            self._tell(shift, "it does not answer")
            self._hung = [thread for thread in self._hung if thread.is_alive()]
            if len(self._hung) < _MOST_HUNG:
                self._hung.append(shift.thread)
                self._on_hang()
                self._begin(_Shift())

    def _tell(self, shift: _Shift, fault: str | None) -> None:
        if shift is not self._shift:
            return
        self._has_worked |= fault is None
        news = Device(self.name, fault, lost=self._has_worked and fault is not None)
        if news != self._told and (self._expected or self._has_worked):
            if fault or self._told:
                _log.warning("%s: %s", self.name, fault or "working")
            self._told = news
            self._host.send(news)
