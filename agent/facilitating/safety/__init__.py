"""What every table is told before it plays, and the topics that it keeps out."""

from agent.facilitating import dictation
from agent.facilitating.stage import Stage
from rules.game import Refused


def talk(stage: Stage, *, in_full: bool) -> None:
    stage.say("privacy_microphone" if stage.aloud else "privacy_typed")
    if stage.setting.server:
        stage.say("privacy_server", server=stage.setting.server)
    if in_full:
        stage.say("safety_talk" if stage.aloud else "safety_talk_typed")


def topics_to_add(stage: Stage, text: str) -> list[str]:
    """Refused if the request names none."""
    if not (topics := dictation.topics(text)):
        raise Refused(stage.line("avoid_which").text)
    return topics
