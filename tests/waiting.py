import time


def until(condition, seconds=60):
    """For what another thread or process does. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found
