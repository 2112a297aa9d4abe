import queue
import re

import numpy as np
import pytest

from agent.audio.stt import second_hearing
from agent.audio.stt.detector import RATE
from agent.audio.stt.second_hearing import SecondHearing
from agent.models.store import prepare
from benchmarks.speech import spoken


class Listener:
    def __init__(self, model, *, busy=False):
        self.windows, self.trouble = queue.SimpleQueue(), queue.SimpleQueue()
        self.hearing = SecondHearing(
            lambda: model, busy=lambda: busy, on_reheard=self.windows.put, on_trouble=self.trouble.put
        )


class Child:
    def __init__(self, *_):
        self._answers = queue.SimpleQueue()

    def ask(self, request):
        self._answers.put({"texts": ["better"] * len(request["sounds"])})

    def messages(self):
        return iter(self._answers.get, None)

    def stop(self):
        self._answers.put(None)


def test_in_unbroken_talk_it_waits_for_a_full_window_and_leaves_out_what_was_struck(monkeypatch):
    monkeypatch.setattr(second_hearing, "Child", Child)
    listener, five_seconds = Listener("folder", busy=True), np.zeros(5 * RATE, np.float32)
    for position in range(3):
        listener.hearing.add(position, "first", five_seconds)
    listener.hearing.keep_only(lambda position, _text: position != 1)
    for position in range(3, 5):
        listener.hearing.add(position, "first", five_seconds)
    assert listener.windows.get(timeout=20) == [(position, "first", "better") for position in (0, 2, 3)]
    assert listener.hearing.backlog == 5
    listener.hearing.close()


@pytest.mark.real
def test_each_line_gets_its_own_words_from_a_real_child():
    lines = [
        ("voice-bryce", "I never forgave you for that."),
        ("voice-kristin", "Who told you?"),
        ("voice-ljspeech", "Have another drink and tell me about your mother."),
        ("voice-bryce", "It was only a small one."),
    ]
    listener = Listener(prepare("whisper-small.en"))
    for position, line in enumerate(lines):
        listener.hearing.add(position, "mumble", np.pad(spoken(*line), RATE // 10))
    better = [each.better for each in listener.windows.get(timeout=300)]
    listener.hearing.close()
    assert [re.findall(r"\w+", text.lower()) for text in better] == [
        re.findall(r"\w+", text.lower()) for _, text in lines
    ]


@pytest.mark.real
def test_a_model_that_will_not_load_is_told_of_once(tmp_path, monkeypatch):
    monkeypatch.setattr(second_hearing, "_LULL", 0.01)
    listener = Listener(tmp_path)
    for position in range(3):
        listener.hearing.add(position, "first", np.ones(20 * RATE, np.float32))
    assert re.search(r"not a Whisper model.*keeps my first hearing", listener.trouble.get(timeout=300))
    assert listener.windows.empty()
