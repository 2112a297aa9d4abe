"""What every table is told before it plays."""

from agent.facilitating.stage import Stage


def talk(stage: Stage, *, in_full: bool) -> None:
    stage.say("privacy_microphone" if stage.aloud else "privacy_typed")
    if stage.setting.server:
        stage.say("privacy_server", server=stage.setting.server)
    if in_full:
        stage.say("safety_talk" if stage.aloud else "safety_talk_typed")
