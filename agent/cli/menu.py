"""What `sparechair` does with no command: asks what to play."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from agent.cli.browsing import look_at
from agent.cli.options import Options
from agent.cli.playing import new_game, resume_game
from agent.storage.errors import BadInput
from agent.storage.saves import saves

_OFFERED = 3  # saves


def menu() -> None:
    choices: dict[str, Callable[[], None]] = {}
    for name, path in list(saves().items())[:_OFFERED]:
        with suppress(BadInput):
            _, past, status = look_at(path)
            if past.entries and status != "Game over":
                choices[f"Resume {name} ({status})"] = partial(resume_game, name, Options())
    choices["A practice Duel of These Cards Have Hearts"] = partial(
        new_game, "hearts", "duel", None, None, None, Options()
    )
    choices["A tournament of These Cards Have Hearts"] = partial(
        new_game, "hearts", "hearts", None, None, None, Options()
    )
    choices["Learn Decade in ten minutes"] = partial(
        new_game, "decade", "practice", None, None, None, Options(), practice=True
    )
    choices["A campaign of Decade"] = partial(new_game, "decade", "decade", None, None, None, Options())
    print("What shall we play?")
    for number, choice in enumerate(choices, 1):
        print(f"  {number}. {choice}")
    numbered = {str(number): start for number, start in enumerate(choices.values(), 1)}
    try:
        while (answer := input("Type a number, or press Enter for 1: ").strip() or "1") not in numbered:
            print(f"Choose 1 to {len(numbered)}.")
    except (EOFError, KeyboardInterrupt):
        print("\nNothing chosen. `sparechair --help` lists the commands.")
        return
    numbered[answer]()
