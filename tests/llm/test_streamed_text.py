from itertools import combinations_with_replacement

import pytest

from agent.llm.filters import ReasoningFilter, StopFilter
from agent.llm.sentences import SentenceSplitter


def splits(text):
    yield list(text)
    for first, second in combinations_with_replacement(range(len(text) + 1), 2):
        yield [text[:first], text[first:second], text[second:]]


@pytest.mark.parametrize(
    ("text", "visible"),
    [
        ("<think>Hm. No.</think>Go!", "Go!"),
        ("A<THINK>b</THINK>c<thinking>d</thinking>e", "Ace"),
        ("Go!<think>never closed", "Go!"),
        ("Hm.</think>Go!", "Go!"),
        ("Hm.<channel|>Go!", "Go!"),
        ("<|channel>thought\nHm.<channel|>Go!<turn|>", "Go!"),
        ("<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Go!<|return|>", "Go!"),
        ("Hm.<|end|><|start|>assistant<|channel|>final<|message|>Go!", "Go!"),
        ("<|channel|>commentary to=x<|message|>Hm.<|call|>", ""),
        ("<|channel|>final <|constrain|>json<|message|>{}", "{}"),
        ("analysisHm. A final try.assistantfinalGo!", "Go!"),
        ("finalGo!", "Go!"),
        ("finally, a", "finally, a"),
        ("Analysis bores me.", "Analysis bores me."),
        ("Here", "Here"),
        ("<seed:think>Hm.</seed:think>Go!", "Go!"),
        ("◁think▷Hm.◁/think▷Go!", "Go!"),
        ("<|START_THINKING|>Hm.<|END_THINKING|><|START_RESPONSE|>Go!<|END_RESPONSE|>", "Go!"),
        ("Here is my thought process: Hm. Here is my response:Go!", "Go!"),
        ("Here are my reasoning steps: Hm.[BEGIN FINAL RESPONSE]Go![END FINAL RESPONSE]", "Go!"),
        ("<think>Use <answer>? Hm.</think><answer>Go!</answer>", "Go!"),
        ("[THINK]a[/THINK]1 < 2 <then> 3", "1 < 2 <then> 3"),
    ],
)
def test_reasoning_is_removed_at_every_split(text, visible):
    for chunks in (list(text), *([text[:at], text[at:]] for at in range(len(text)))):
        reasoning, result = ReasoningFilter(), ""
        for chunk in chunks:
            unopened, shown = reasoning.unopened, reasoning.feed(chunk)
            result = shown if reasoning.unopened and not unopened else result + shown
        assert result + reasoning.flush() == visible


@pytest.mark.parametrize(("text", "kept"), [("\n\nGo.\nMira: No", "Go."), ("Go.\nMirage\nMi", "Go.\nMirage\nMi")])
def test_a_stop_sequence_ends_the_text_at_every_split(text, kept):
    for chunks in splits(text):
        stops = StopFilter(["\nMira:", "\n\n"])
        assert "".join(map(stops.feed, chunks)) + stops.flush() == kept


@pytest.mark.parametrize(
    "marked",
    [
        "I draw.| You lose!| What?!| Yes",
        "Dr. Vex and J. Doe wait.| So do I.| Go.",
        "Well... I see… Fine.| Wait . . . Go.",
        '"Run!" he cries.| "Now."| Go.',
        "The Mk. III fires.| No. 5 falls.| No.| I won't.",
        "Vex Jr. Fan Club?| Ask Vex Jr.| He knows.",
        "To Elm St.| We saw St. Ann.| Go.",
        "At 5 a.m. I ran 2 ft.| Mira won.",
        "J. A. Doe has Plan B.| It fails.",
        "Ha!😈| You lose.",
        "It deals 2.5 times.| Take 3.| Go.",
        "No full stop\n|1. Second line\n\n---\n|Go.",
    ],
)
def test_sentences_are_the_same_at_every_split(marked):
    expected = [sentence.replace("---", "").strip() for sentence in marked.split("|")]
    for chunks in splits(marked.replace("|", "")):
        splitter = SentenceSplitter()
        streamed = [sentence for chunk in chunks for sentence in splitter.feed(chunk)]
        assert (streamed, splitter.finish(cut_short=False)) == (expected[:-1], expected[-1:])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*He sighs. He sits. He waits.* Go.", ["*He sighs.*", "*He sits.*", "*He waits.*", "Go."]),
        ("(He sighs.\nHe sits.) Go.", ["(He sighs.)", "(He sits.)", "Go."]),
        ("I will **not! Never** again.", ["I will **not!**", "**Never** again."]),
        ("*Oh dear\nGo. 2 * 3 is a_b. Go.", ["*Oh dear", "Go.", "2 * 3 is a_b.", "Go."]),
    ],
)
def test_marks_that_span_sentences_are_given_to_each(text, expected):
    for chunks in splits(text):
        splitter = SentenceSplitter()
        streamed = [sentence for chunk in chunks for sentence in splitter.feed(chunk)]
        assert streamed + splitter.finish(cut_short=False) == expected


@pytest.mark.parametrize(
    ("rest", "kept"),
    [("And then", False), ("Ask Dr.", False), ("So...", False), ('"Go!"', True), ("Go!🎲", True), ("The Mk.", False)],
)
def test_text_cut_short_keeps_only_a_whole_sentence(rest, kept):
    splitter = SentenceSplitter()
    splitter.feed(rest)
    assert splitter.finish(cut_short=True) == ([rest] if kept else [])
