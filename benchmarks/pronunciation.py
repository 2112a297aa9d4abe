"""Whether lines are said as people say them, judged from Piper's phonemes: python -m benchmarks.pronunciation

With --noises it says each noise in every voice instead, because phonemes don't show that a voice babbles on them.
"""

import re
import sys
import tomllib
from itertools import chain, product
from pathlib import Path

from agent.audio.tts.synthesiser import Synthesiser
from agent.audio.tts.wording import pieces
from agent.models.store import prepare
from prompts import load

LINES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
VOICES = ("kristin", "bryce", "john", "norman", "ljspeech")
# What varies with stress or with the next word, and so says nothing about which words were said.
_SAME_SOUNDS = str.maketrans("ɐaɪɒʊɜɹ", "əəiəuə ", "ˈˌːʲ")


def is_right(voice, written, spoken):
    """`spoken` is the line in plain words or [[phonemes]], with (either/or) where people differ."""
    said = "".join("".join(chain(*voice.phonemes(piece))) for piece in pieces(written))
    return _sounds(said) in {_sounds("".join(chain(*voice._piper.phonemize(way)))) for way in _ways(spoken)}


def rows(block):
    return [tuple(part.strip() for part in row.split(" | ")) for row in block.strip().splitlines()]


def _ways(spoken):
    return map("".join, product(*(part.split("/") for part in re.split(r"[()]", spoken))))


def _sounds(phonemes):
    """A stop within a line is kept, so that a sentence which is broken in two counts as wrong."""
    sounds = re.sub(r"[.!?]+", ".", re.sub(r"[\s,;:]", "", phonemes.translate(_SAME_SOUNDS)))
    return re.sub(r"(.)\1+", r"\1", sounds.replace("ənd", "ən")).strip(".")


def report():
    voice = Synthesiser(prepare(f"voice-{VOICES[0]}"))
    for name, kinds in LINES.items():
        print(name)
        right = total = 0
        for kind, block in kinds.items():
            wrong = [written for written, spoken in rows(block) if not is_right(voice, written, spoken)]
            right, total = right + len(rows(block)) - len(wrong), total + len(rows(block))
            print(f"  {kind}: {len(rows(block)) - len(wrong)} of {len(rows(block))}")
            for written in wrong:
                print(f"    {written} -> {' | '.join(pieces(written))}")
        print(f"  in all: {right} of {total}")


def report_noises(tries=3):
    print("The longest of each noise, in seconds:", *VOICES)
    voices = [Synthesiser(prepare(f"voice-{name}")) for name in VOICES]
    for pattern, sound in load("speech")["aloud"]["noises"].items():
        longest = (max(len(each.speak_piece(f"[[{sound}!]]")) for _ in range(tries)) / each.rate for each in voices)
        print(f"  {pattern:24}", *(f"{seconds:.1f}" for seconds in longest))


if __name__ == "__main__":
    report_noises() if "--noises" in sys.argv else report()
