"""What the recogniser asks of the game. Each is read afresh on the decoding thread, so it can change at any time."""

from collections.abc import Callable

from agent.audio.devices import Samples
from agent.audio.stt.turns import PATIENCE, Change


class Hooks:
    def __init__(self) -> None:
        self.hint = ""
        """Whisper's prompt."""
        self.patience = PATIENCE
        """Seconds of silence that end a turn which is not a whole command."""
        self.change: Change = lambda _samples: None
        self.is_complete: Callable[[str], bool] = lambda _text: False
        """Whether a text is a whole command, which ends the turn at a short pause."""
        self.is_urgent: Callable[[str], bool] = lambda _text: False
        """Whether a text ends the turn at once, however patient we are with its speaker."""
        self.patience_for: Callable[[Samples], float | None] = lambda _samples: None
        """Seconds of silence to allow whoever made this sound, if they need more than others. Asked at each pause."""
        self.patience_of: Callable[[str], float | None] = lambda _player: None
        """The same, for a phone's player."""
        self.is_interruption: Callable[[str], bool] = lambda _text: False
        """Whether a text holds words that cut our voice off."""
        self.interruption_hint = "Stop. Pause the game. X-card."
        """Put before `hint` while looking for an interruption."""
        self.on_interrupt: Callable[[], None] = lambda: None
        self.on_words_so_far: Callable[[str, str], None] = lambda _text, _player: None
        """Told what has been said at a pause, in a turn that is no command, with whose phone heard it."""
        self.own_words: Callable[[], str] = lambda: ""
        """What we have been saying in the last few seconds."""
