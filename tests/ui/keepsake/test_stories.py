"""A keepsake tells what happened, in the characters' names."""

import pytest

from agent.games.shared.keepsake.book import Chapter, Remark, Ruling, Section
from agent.games.shared.keepsake.excerpts import add, best_lines, excerpt
from tests.games.decade.party import Party
from tests.playing import Game
from tests.ui.keepsake.shelf import LIFEJACKET, WIN, a_tournament, a_year, book, files, lines


@pytest.fixture(scope="module")
def chronicle():
    return book(a_year())


@pytest.fixture(scope="module")
def guide():
    return book(a_tournament())


def test_a_scene_has_its_guests_its_npcs_and_its_challenge_but_no_onlookers(chronicle):
    scene = chronicle.chapters[0].parts[0]
    assert scene.title == "Lionel and Mary Lou, with the coastguard"
    assert lines(scene) == [
        ("Lionel", LIFEJACKET),
        (None, "Mary Lou challenges Lionel, and prevails."),
        ("The coastguard", "Evening, all."),
    ]
    assert scene.felt == {"Lionel": ["Envy", "Fear"], "Mary Lou": ["Anger", "Love"]}


def test_a_year_ends_with_its_kisses_and_resolutions(chronicle):
    _, midnight, resolutions = chronicle.chapters[0].parts
    assert [note.text for note in midnight.notes] == ["Lionel kisses Mary Lou."]
    assert [(note.text, note.void) for note in resolutions.notes] == [
        ("Lionel learns to swim.", True),
        ("Mary Lou wins an Oscar.", False),
    ]
    assert [portrait.details.get("Lately") for portrait in chronicle.cast[1::3]] == [None, "Mary Lou wins an Oscar."]


def test_an_unfinished_campaign_is_charted_as_far_as_it_goes(chronicle):
    assert chronicle.chart.shown == [{"Envy": 1, "Fear": 1, "Anger": 1, "Love": 1}, {}]
    assert (chronicle.subtitle, len(chronicle.chart.years)) == ("1968–1969", 10)
    assert "1969" in chronicle.unfinished
    assert [(quote.who, quote.text) for quote in chronicle.quotes] == [("Lionel", LIFEJACKET)]


def test_a_voided_challenge_and_a_reversed_claim_never_happened():
    party = Party().in_scene().hear("Iris: Challenge Mark, one card.", "Mark: I yield.")
    party.hear("Jane: Facilitator, void that challenge.", "Mark: End scene.", "Mark: I claim Envy.", "Jane: Agreed.")
    assert book(party).chapters[0].parts[0].felt == {"Lionel": ["Envy"]}
    assert book(party.hear("Linda: I object to Mark's Envy.", "Raoul: Seconded.")).chapters[0].parts == []


def test_a_duel_is_charted_move_by_move(guide):
    first = guide.chapters[0]
    assert (first.title, first.summary) == ("Pancake Dragon", "Mira beats Kai.")
    assert first.chart.standings == [((1, 1), "Mira"), ((3, 1), "Mira"), ((3, 0), "Kai"), ((3, 0), "Kai")]
    beats = [(item.number, item.dice) for item in first.parts[0].passage if item.kind == "beat"]
    assert beats == [(1, (6, 5)), (2, ()), (3, (6, 6)), (None, ())]
    told = [line for line in lines(first.parts[0]) if line[0] in ("Mira", None)]
    assert told[-2:] == [("Mira", "Breakfast is served."), (None, "Mira wins the Duel.")]


def test_a_finished_tournament_has_its_secret_and_its_epilogue(guide):
    assert [chapter.label for chapter in guide.chapters] == ["Episode 1", "Episode 2: the final", "The end"]
    assert "doomsday clock" in guide.blurb
    assert not guide.unfinished
    assert (guide.cast[0].details["Beat"], guide.cast[1].details["Lost to"]) == ("Kai and Baron Vex", "Mira")
    epilogue = guide.chapters[-1].parts[1]
    assert (epilogue.title, epilogue.notes[0].text) == ("Mira", "My brother walks in, asking for toast.")


def test_an_undone_win_and_its_narration_are_in_the_transcript_only():
    game = Game().hear(*WIN[:2], "Mira: Six and six.", "Mira: Facilitator, undo.", "Mira: Facilitator, undo.")
    game.hear("Mira: I wake Toast Goblin. Facilitator, time to duel with Luck.", "Mira: Facilitator, undo.")
    written = files(game, "markdown", "text")
    assert "still duelling" in written["markdown"]
    assert [words in written["markdown"] for words in ("Toast Goblin", "wins the Duel", "Finishing Move:")] == [
        False
    ] * 3
    assert "Toast Goblin" in written["text"]


def test_talk_outlasts_the_undoing_of_a_command_before_it():
    party = Party().in_scene().hear("Iris: Challenge Mark, one card.", "Mark: I yield.", f"Mark: {LIFEJACKET}")
    assert lines(book(party.hear("Facilitator, undo.")).chapters[0].parts[0]) == [("Lionel", LIFEJACKET)]


@pytest.mark.parametrize("name", ["decade", "hearts"])
def test_a_game_in_set_up_says_so(name):
    written = files(Game(None, mode=name, game=name))
    assert all("still being set up" in written[kind] for kind in ("html", "markdown"))
    assert "Facilitator: " in written["text"]


def test_a_long_scene_is_cut_to_its_best_exchange_and_its_beats():
    passage = [Ruling("A Challenge.")]
    for text in [*["I see."] * 20, "Um, okay.", "Whose turn is it?", "Well?", LIFEJACKET, "Burn it.", *["No."] * 20]:
        add(passage, Remark("AB"[len(passage) % 2], text))
    assert [getattr(item, "text", "…") for item in excerpt(passage, 3)] == [
        "A Challenge.",
        "…",
        "Well?",
        LIFEJACKET,
        "Burn it.",
    ]


def test_best_lines_are_the_players_own_are_shared_out_and_keep_off_avoided_topics():
    passage = [
        Remark("Dot", f"I carried {count} records up a ladder in a gale, and you watched.") for count in range(4)
    ]
    passage += [Remark("Bridie", "You never once thanked me for the ladder."), Remark("Dot", "No.")]
    passage += [Remark("Caspar", f"Spiders! {LIFEJACKET}", weight=9), Remark("Joey", LIFEJACKET, ours=True, weight=9)]
    quotes = best_lines([Chapter("", "", "", [Section(passage=passage)], 0)], ["1968"], ("spiders",))
    assert [quote.who for quote in quotes] == ["Dot", "Bridie"]
