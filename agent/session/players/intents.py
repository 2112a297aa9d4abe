"""What players can ask about how they are heard and spoken to. The phrases are in prompts/attending.toml."""

from agent.dialogue.intent import Intent, Mark


class PlayerRequest(Intent):
    """It belongs to no game, so it is in no journal."""

    player: str | None = None
    several: Mark = False  # "we", or "voices"


class Stop(PlayerRequest):
    pass


class Control(PlayerRequest):
    pass


class Pace(Control):
    step: int


class Switch(Control):
    """Named after the comfort that it turns on or off."""

    to: bool


class Sounds(Switch):
    pass


class Muted(Switch):
    pass


class PushToTalk(Switch):
    pass


class ScreenReader(Switch):
    pass


class Patience(PlayerRequest):
    seconds: int | None = None


class NoPatience(PlayerRequest):
    pass


class Enrol(PlayerRequest):
    pass


class Recheck(PlayerRequest):
    pass


class ForgetVoice(PlayerRequest):
    pass


class Voices(PlayerRequest):
    pass


class Skip(PlayerRequest):
    pass


class Cancel(PlayerRequest):
    pass
