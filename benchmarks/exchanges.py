"""The conversations in prompts/exchanges, as the chat messages that a game would send and expect."""

import hashlib
import json
from dataclasses import replace

from agent.games.shared.npc_speech import system, turn
from agent.llm.profiles import SMALL
from prompts import load

_FITTED = replace(SMALL, fitted=True)


def conversations():
    """Each is a list of a role and its text."""
    hearts = load("hearts/storyteller")["system"]
    templates = {role: hearts[role] for role in ("opponent", "announcer", "scene")}
    templates["party"] = load("decade/acting")["act_prompt"]["system"]
    templates["narrator"] = load("npc_prompt")["narrator"]["system"]
    found = []
    for role, template in templates.items():
        for each in load(f"exchanges/{role}")["conversation"]:
            messages = [("system", system(template, each["values"], _FITTED))]
            for cue, who, words, reply in each["turns"]:
                messages += [("user", turn(cue, who, words)), ("assistant", reply)]
            found.append(messages)
    return found


def digest():
    """Changes with the exchanges, and with the wording of the prompts around them."""
    return hashlib.sha256(json.dumps(conversations()).encode()).hexdigest()
