"""What no export may hold: a plan, a hand, struck words, or anybody's markup."""

import pytest
from markdown_it import MarkdownIt

from agent.storage.entries import Line
from tests.games.decade.party import Party, newcomers
from tests.playing import Game, table
from tests.ui.keepsake.shelf import HOSTILE, WIN, Page, everything, files, hostile_games


def test_the_plan_changes_nothing():
    def planned(winner, later):
        duels = [("Mira", "Kai", winner), ("Sol", later, "Sol"), *[("Kai", "Sol", "Kai")] * (winner == "Kai")]
        game = Game("carnival", duels=[{"between": [a, b], "winner": won, "control": a} for a, b, won in duels])
        return everything(game.hear("Mira: Facilitator, time to duel with Skill.", "Mira: Six and five."))

    first = planned("Mira", "Baron Vex")
    assert first == planned("Kai", "Mira")
    assert "doomsday" not in first


def test_no_hand_is_told_even_where_hands_are_open():
    party = newcomers(hands="open", seed=987654321).hear(
        *(f"{name}: I pick up six cards." for name in ("Jane", "Mark", "Linda", "Raoul")), "Mark: Facilitator, my hand."
    )
    hand, written = party.session.state.faces.hands["Mark"], files(party, "markdown", "text")
    assert all(card in party.said for card in hand)
    assert not [secret for secret in (*hand, "987654321") for text in written.values() if secret in text]


@pytest.mark.parametrize("striking", ["X-card.", "Forget that."])
@pytest.mark.parametrize(
    "told",
    [
        ["Mira: I summon Gory Maggot. Your move."],
        ["Mira: I summon Gory Maggot. Facilitator, time to duel with Skill."],
        ["Mira: Say goodbye to Exodia.", "Mira: Six and six.", "Mira: Gory Maggot."],
    ],
)
def test_what_is_struck_from_a_duel_is_gone(told, striking):
    game = Game().hear(*told)
    assert "Maggot" in files(game, "markdown")["markdown"]
    assert "Maggot" not in everything(game.hear(f"Mira: {striking}"))


def test_so_is_our_reading_it_back_and_a_reply_that_was_undone():
    game = Game().hear("Mira: I summon Gory Maggot. Your move.")
    game.session.follow(game.reply.position, [Line(text="What a vile maggot!", story=True)])
    assert "Gory Maggot" in game.hear("Mira: Facilitator, what's on the field?").said
    assert "aggot" not in everything(game.hear("Mira: Facilitator, undo.", "Mira: X-card."))


def test_so_is_an_answer_that_went_on_a_sheet():
    sheets = table("carnival")["characters"]
    game = Game("carnival", characters=[sheets[0] | {"song": ""}, *sheets[1:]]).hear(WIN[0], "Mira: Gory Maggot.")
    assert game.view.pcs["Mira"].song == "Gory Maggot"
    assert "Maggot" not in everything(game.hear("Mira: X-card.", "Mira: Facilitator, resume.", *WIN[1:]))


@pytest.mark.parametrize("words", ["I eat wasps, and I like them.", "Facilitator, fact about Iris: she eats wasps."])
def test_what_is_struck_from_a_party_is_gone(words):
    party = Party().in_scene().hear(f"Mark: {words}")
    assert "wasps" in files(party, "markdown")["markdown"]
    assert "wasps" not in everything(party.hear("X-card."))


def test_words_stay_words_in_every_format():
    for game in hostile_games():
        written = files(game)
        markdown = MarkdownIt().enable(["table", "strikethrough"]).render(written["markdown"])
        for page in Page(written["html"]), Page(markdown):
            assert page.text.count(HOSTILE) >= 2
            assert "<b>Sol</b>" in page.text
            assert not page.tags & {"img", "script", "code"}
            assert all(link.startswith("#") for link in page.links)
        assert HOSTILE in written["text"]
        assert "\x1b" not in "".join(written.values())
