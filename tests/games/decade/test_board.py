import html
import re
from functools import cache

import pytest

from agent.games.decade import board_advice
from agent.games.decade.judge.claim_judge import Suggestion
from agent.ui.web import rendering
from rules.decade.cards import Emotion
from tests.games.decade.moments_of_a_year import FOUR, Campaign
from tests.games.decade.party import newcomers


def words(game, player, region):
    values = game.session.game.display(game.session.transaction(), player) | {"player": player}
    markup = rendering.region("decade", region, values)
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup.replace("</p>", " "))).split())


@cache
def a_year():
    """At each moment, the board and the strip of each phone."""
    game = Campaign(FOUR)
    return {
        moment: {"board": words(game, None, "stage")} | {name: words(game, name, "focus") for name in FOUR}
        for moment, _ in game.moments()
    }


@pytest.mark.parametrize(
    ("moment", "page", "expected"),
    [
        ("invitation", "Linda", "Mark invites you to a Scene. Their Stake Indignation"),
        ("scene", "Mark", "Your Stake Indignation ×2 Shame 6 in hand Benevolence ×2"),
        ("scene", "Jane", "You play the coastguard."),
        ("call", "board", "Linda against Mark, with a bid to come"),
        ("call", "Mark", "Linda has called a Challenge against you. You hold 6 cards, and Linda holds 7."),
        ("challenge", "Mark", "Linda challenges you, for 2 cards. You hold 6 cards. To win, pay 3 or more."),
        ("challenge", "Jane", "Linda challenges Mark, for 2 cards."),
        ("vote", "board", "A vote whether the ship was insured 0 for, 0 against"),
        ("claim", "Linda", "Mark claims Indignation ×2 Shame I wonder about Shame. I'd keep 1 of the 2 Indignation."),
        ("objection", "Mark", "Jane objects to your Shame"),
        ("midnight", "Linda", "Mark hopes to kiss you. Kept, for 2 points"),
        ("midnight", "board", "Hopes to kiss Linda"),
        ("stopped kiss", "Raoul", "Your kiss with the coastguard was stopped."),
        ("swap", "Mark", "Your points would stay at 2."),
        ("stopped kiss", "board", "Stopped from kissing the coastguard"),
        ("swap", "Mark", "You would give Indignation ×2 You would get Confidence Envy"),
        ("swap", "Linda", "You would give Confidence Envy You would get Indignation ×2"),
        ("pledging", "Raoul", "learns to swim 2 cards pledged. That adds a catch; 4 would cancel it. Strength 2."),
        ("pledging", "board", "Yet to answer"),
        ("year two", "board", "learns to swim, but nobody comes to watch"),
    ],
)
def test_each_page_has_what_the_moment_needs(moment, page, expected):
    assert expected in a_year()[moment][page]


def test_only_a_kiss_that_happens_is_shown_as_one():
    assert re.findall("♥ Kisses (\\w+)", a_year()["stopped kiss"]["board"]) == ["Linda", "Mark"]
    assert "♥" not in a_year()["midnight"]["board"]


def test_a_negated_resolution_is_struck_out_and_binds_nobody():
    assert "wins the pools (cancelled)" in a_year()["all resolved"]["board"]
    assert "wins the pools" not in a_year()["year two"]["board"]


def test_the_pages_count_real_minutes_overheard_facts_and_your_own_turn():
    game = newcomers(minutes=10).hear("Jane: Mark, you own a gold mine.")
    assert "and 1 overheard" in words(game, "Mark", "focus")
    assert "and 1 overheard" in words(game, None, "stage")
    game.hear("We all pick up three cards.", "Jane: Facilitator, start the party with Mark.")
    assert "10 real minutes to midnight" in words(game, None, "clock")
    assert ("Your turn" in words(game, "Mark", "stage"), "Their turn" in words(game, None, "stage")) == (True, True)
    alone = newcomers("Jane").hear("I pick up my cards.", "Facilitator, start the party.")
    assert "Your turn" in words(alone, None, "stage")


def test_like_cards_share_one_suggestion():
    keep, doubt = Suggestion("keep", "Poor soul.", "She wept."), Suggestion("doubt", None, "Where was it?")
    found = [(Emotion.PITY, doubt)] * 4 + [(Emotion.LOVE, keep), (Emotion.LOVE, doubt), (Emotion.FEAR, keep)]
    assert board_advice.grouped(found, ()) == [
        ("I wonder about Pity.", "Where was it?", ""),
        ("I'd keep 1 of the 2 Love and Fear.", "She wept.", "Poor soul."),
    ]
    assert board_advice.grouped([(Emotion.PITY, keep)], ("souls",))[0].quote == ""


def test_a_long_name_is_shortened_only_if_it_stays_plain_whose_it_is():
    names = ("Wilhelmina Featherstonehaugh", "Bartholomew Papadopoulos", "Bartholomew Castiglioni", "Mary Lou")
    game = newcomers(*names, host="Mary Lou")
    short = game.session.game.display(game.session.transaction(), None)["short"]
    assert list(short.values()) == ["Wilhelmina", *names[1:]]
