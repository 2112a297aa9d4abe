"""Saves and settings written by the first release. Never remake them: they stand for what users have.

That release played scripted and random games to disk, each stopped at a chosen moment. The short ones in `saves.zip`
hold every key that it wrote, and end on each kind of question. `saves.jsonl` has each one's state, some lines to go on
with, and what those came to in that release, unless the changelog has since said otherwise.

python -m tests.released.test_saves   rewrites `replies.json`, the wording alone: read the diff before committing it
"""

import json
import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.released.program import NO_MODELS, records
from tests.sweeping import sweep

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "saves.jsonl").read_text(encoding="utf-8").splitlines()]
REPLIES = json.loads((HERE / "replies.json").read_text(encoding="utf-8"))

NOTES = {
    "hearts": "setup answered_up_to duel_opened ended epilogue field fixed_plan floor lull_filled scene trap_sprung",
    "decade": "setup answered_up_to act/offered drafts_done greeting last_sheet lesson scene_began scene_ended shown "
    "toast_at year/N",
}
GIST = "alias by date dictated facts field read_as replaces rest there to"
ANSWERS = {
    "hearts": "yes_or_no text pc character option stat",
    "decade": "yes_or_no text pc guest opponent emotion number parting",
}


def unpacked(save, home):
    with ZipFile(HERE / "saves.zip") as saves:
        return saves.extract(f"{save}.sqlite", Path(home, "saves"))


def played(case):
    return records("resume", case["save"], "--typed", *NO_MODELS, lines=case["lines"])


def replies(heard):
    return [" ".join(record["said"]) for record in heard]


@pytest.mark.parametrize("case", sweep(CASES, quick=16), ids=lambda case: case["save"])
def test_a_save_opens_as_it_was_and_play_goes_on(case, sparechair_home):
    unpacked(case["save"], sparechair_home)
    assert records("show", case["save"]) == [case["state"]]
    heard = played(case)
    assert replies(heard) == REPLIES[case["save"]]
    assert [record["outcome"] for record in heard] == case["outcomes"]
    running = {"clock": None}  # It goes by real time.
    assert heard[-1]["state"] | running == case["state"] | case["changes"] | running


def test_the_saves_hold_every_key_and_end_on_every_kind_of_answer(tmp_path):
    journals = {"hearts": [], "decade": []}
    for case in CASES:
        with closing(sqlite3.connect(unpacked(case["save"], tmp_path))) as database:
            rows = database.execute("SELECT entry FROM journal ORDER BY position")
            journals[case["state"]["game"]].append([json.loads(text) for (text,) in rows])
    gist, questions = set(), []
    for game, saved in journals.items():
        entries = [entry for journal in saved for entry in journal]
        notes = {key for entry in entries for key, value in entry.get("notes", {}).items() if value is not None}
        assert {re.sub(r"\d+", "N", key) for key in notes} == set(NOTES[game].split())
        still_open = [journal[-1]["question"] for journal in saved if "question" in journal[-1]]
        assert {question.get("values", "yes_or_no") for question in still_open} == set(ANSWERS[game].split())
        assert {"answer", "either"} <= {question["means"] for question in still_open}  # "answer" is the interview's.
        gist.update(*(entry.get("gist", {}) for entry in entries))
        questions += still_open
    assert gist == set(GIST.split())
    assert set().union(*questions) == {"text", "means", "slots", "slot", "values", "to", "patience", "behind"}
    assert {"confirmed", "narrated", "misheard"} <= {slot for each in questions for slot in each.get("slots", {})}


def test_every_setting_is_still_read(sparechair_home):
    path = Path(shutil.copy(HERE / "settings.json", sparechair_home))
    written = json.loads(path.read_text(encoding="utf-8"))
    del written["larger_model_offered"]  # It is kept, but never listed.
    [shown] = records("settings")
    newer = {key: {"value": it, "from": "default"} for key, it in (("volume", 1.0), ("address_word", "Facilitator"))}
    assert shown["settings"] == {key: {"value": value, "from": "file"} for key, value in written.items()} | newer
    assert path.read_bytes() == (HERE / "settings.json").read_bytes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SPARECHAIR_HOME"]:
        for case in CASES:
            unpacked(case["save"], os.environ["SPARECHAIR_HOME"])
            REPLIES[case["save"]] = replies(played(case))
    text = json.dumps(REPLIES, indent=2, ensure_ascii=False)
    (HERE / "replies.json").write_text(f"{text}\n", encoding="utf-8", newline="\n")
