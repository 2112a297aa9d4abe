"""Topics to avoid, in both games: naming them, and keeping what is said and dealt away from them."""

import asyncio

import pytest

from agent.app.prefetch import Prefetcher
from agent.dialogue.common_intents import Avoid
from agent.games.hearts.setup import stock
from agent.session.history import History
from agent.session.transaction import PublicTransaction, Setting
from agent.storage.entries import Heard
from prompts import script
from rules.hearts import RULES
from tests.games.decade.party import Party
from tests.playing import Game

BOTH = pytest.mark.parametrize("name", ["hearts", "decade"])


def interview(name, source="microphone"):
    return Game(None, game=name, mode="hearts" if name == "hearts" else None, source=source)


def avoided(game):
    return game.session.transaction().avoid


def question(game):
    return game.session.history.question.text


def stage(*avoid, **lines):
    made = PublicTransaction(History(RULES, []), Setting(1, script("lines") | lines), None, "")
    made.avoid = avoid
    return made


@BOTH
@pytest.mark.parametrize("source", ["microphone", "keyboard"])
def test_a_question_is_an_answer_and_sympathy_is_not(name, source):
    game = interview(name, source)
    first = question(game)
    for line in ("Who wants a biscuit?", "Oh, I'm so sorry, that's dreadful."):
        assert (game.hear(line).outcome, avoided(game), question(game)) == ("talk", (), first)
    game.hear("Could we leave out hospitals? My aunt is very ill.")
    assert game.said == "I'll keep away from hospitals. Anything else, from anyone?"
    assert (game.hear("Oh no, you poor thing.").outcome, question(game)) == ("talk", "Anything else, from anyone?")
    game.hear("And no wasps, please.", "No, we're fine with anything else.")
    assert avoided(game) == ("hospitals", "wasps")
    assert "Anything else" not in question(game)


@BOTH
def test_chatter_that_is_said_to_us_is_told_what_is_wanted(name):
    assert interview(name).hear("Facilitator, that's dreadful.").said == 'Name the topics, or say "none".'


@BOTH
def test_a_topic_can_be_added_at_any_question_which_stays_open(name):
    game = interview(name).hear("Facilitator, add wasps to the topics to avoid.")
    assert question(game) == "Anything else, from anyone?"
    asked = question(game.hear("That's all."))
    game.hear("Facilitator, add moths and the wasp to the topics to avoid.")
    assert (avoided(game), question(game)) == (("wasps", "moths"), asked)


@pytest.mark.parametrize(
    "start",
    [
        lambda: interview("hearts").hear("None."),
        lambda: interview("decade").hear("None."),
        Game,
        lambda: Game(dice="physical").hear("Mira: Time to duel with Skill."),
        Party,
        lambda: Party().in_scene(),
        lambda: Party().in_scene().hear("Mark: Challenge, one card."),
        lambda: Party().at_claims(),
        lambda: Party().at_midnight(),
        lambda: Party().at_resolutions(),
    ],
)
def test_a_whole_sentence_adds_its_topic_at_any_moment(start):
    session, sentence = start().session, "Facilitator, er, can we stay away from wasps? I was stung as a child."
    turn, before = session.transaction(Heard(text=sentence, source="microphone")), session.transaction().avoid
    session.game.perform(turn, Avoid(text=sentence))
    assert (turn.topics_added, turn.avoid) == (["wasps"], (*before, "wasps"))
    assert turn.reply[0].text == "I'll keep away from wasps."
    assert turn.aside or turn.question


def test_fiction_that_cannot_keep_off_a_topic_is_dropped_but_a_ruling_is_said():
    made = stage("rats", only=["A rat runs by."], some=["A rat!", "Rats!", "A hat!"])
    made.narrate("only")
    made.narrate("only", "Vex")
    made.narrate("some")
    made.rule("only")
    neutral, *rest = (line.text for line in made.reply)
    assert neutral in script("lines")["neutral_speech"]
    assert rest == ["A hat!", "A rat runs by."]


@pytest.mark.parametrize("seed", range(4))
def test_what_was_dealt_before_a_topic_was_named_is_not_spoken_or_prompted(seed):
    npc = {"name": "Baron Vex", "deck": "sewer rats", "favourite_card": "Rat King", "cards": ["Plague Rat"]}
    game = Game(seed=seed, npcs=[npc, {"name": "Pip"}]).hear("Mira: I summon Big Otter. Your move.")
    game.hear("Mira: Facilitator, add rats to the topics to avoid.")
    for line in ("I summon Tin Heron. Your move.", "Time to duel with Skill.", "I play Old Boot. Your move."):
        said = game.hear(f"Mira: {line}").said
        systems = (each.system.replace("Never mention", "\n").split("\n")[0] for each in prompts_of(game))
        assert not {"rat", "rats"} & set(" ".join((said, *systems)).lower().replace(".", " ").split())


def prompts_of(game):
    return game.session.game.prompts(game.session.transaction())


def test_a_sample_premise_that_touches_a_topic_is_not_offered():
    game = interview("decade").hear("Superheroes.", "That's all.", "Ana, Ben, Cy and Di.", "Ana.", "A sample.")
    assert "artists" in game.said
    assert "superheroes" not in game.said


def test_a_practice_deals_no_fact_that_touches_a_topic():
    party = Party(None, game="decade", practice=True, avoid=["pigeons", "mothers"], players=[{"name": "Ana"}])
    facts = " ".join(fact.text for player in party.view.players.values() for fact in player.facts)
    assert "drums" in facts
    assert "pigeon" not in facts
    assert "mother" not in facts


def test_the_slow_model_is_fetched_once_and_only_for_a_table_with_topics():
    game, fetched = Game(avoid=[]), []

    async def fetch():
        fetched.append(avoided(game))

    async def play():
        prefetcher = Prefetcher(game.session, None, asyncio.create_task, scripted=True)
        for line in ("Hello.", "Facilitator, add rats to the topics to avoid.", "Hello again."):
            game.hear(f"Mira: {line}")
            await prefetcher.ready()

    game.session.adjust(fetch_entailer=fetch)
    asyncio.run(play())
    assert fetched == [("rats",)]


def test_a_table_that_rules_out_every_ready_made_deck_still_gets_a_game():
    decks = [each.deck for each in (*stock.characters()[1:], *stock.npcs("rivals")[1:])]
    game = Game(None, mode="hearts", source="microphone", avoid=decks)
    said = [game.hear(line).said for line in ("No.", "Ana and Ben.", "Quick start.", "Ready.")]
    assert (game.state["phase"], len(game.view.pcs)) == ("duel", 4)
    assert not [deck for deck in decks if deck in " ".join(said)]
