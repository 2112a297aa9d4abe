"""The child process that prepares one model for `store.prepare`."""

import time
from dataclasses import asdict

from agent.models.child import Parent
from agent.models.libraries import loading_libraries
from agent.models.store import ModelProgress, ModelUnavailable

_REPORT_EVERY = 0.1  # seconds


def main() -> None:
    parent = Parent(niceness=10)
    stage, reported_at = "", 0.0

    def report(progress: ModelProgress) -> None:
        nonlocal stage, reported_at
        now = time.monotonic()
        if progress.stage != stage or progress.done == progress.total or now - reported_at >= _REPORT_EVERY:
            stage, reported_at = progress.stage, now
            parent.send(**asdict(progress))

    try:
        with loading_libraries():
            from agent.models.install import install  # Slow, so it waits until our priority is low.

            install(parent.request["name"], report)
    except ModelUnavailable as error:
        parent.send(error=" ".join(str(error).split()))


if __name__ == "__main__":
    main()
