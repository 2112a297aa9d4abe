import json

import pytest

from agent.dialogue.reading import understand
from prompts import load
from tests.games.decade.party import KISSES, SCENE, Party, newcomers

SEEN = Party().in_scene().hear("Linda: Facilitator, I play Joey.").session
PHRASES, VOCABULARY = SEEN.game.phrases(SEEN.state), SEEN.game.vocabulary(SEEN.transaction())


def meanings(line):
    return {
        reading.intent.means
        for reading in understand(line, PHRASES, VOCABULARY, expected=True).readings
        if reading.sure
    }


def test_every_plain_form_and_everything_on_the_crib_is_understood():
    for group in load("decade/phrases")["phrase"]:
        if "say" in group:
            assert group["means"] in meanings(group["say"]), group["say"]
    for step in load("decade/crib")["crib"]["steps"]:
        assert all(meanings(said) for line in step["say"] for said in line.split(" · ")), step["say"]


@pytest.mark.parametrize(
    "line",
    [
        "Iris: I challenge you to find a worse painter.",
        "Mark: I stake my reputation on it.",
        "Iris: I kiss him on the forehead.",
        "Mark: I play the piano, badly.",
        "Iris: Challenge accepted.",
        "Iris: Lionel has left.",
        "Mark: I claim no credit for it.",
        "Mark: Yes.",
        "Iris: I pass the salt.",
    ],
)
@pytest.mark.parametrize("source", ["transcript", "keyboard"])
def test_D20_in_a_scene_any_emotion_is_played_and_nothing_is_said(line, source):
    party = Party(source=source).in_scene()
    before = party.state
    assert (party.hear(line).outcome, party.said, party.state) == ("talk", "", before)


@pytest.mark.parametrize(("stranger", "guess"), [("Zorblat", "Iris"), ("Bob", "Jane")])
def test_a_name_that_is_only_a_little_like_a_guests_is_asked_about(stranger, guess):
    party = Party().started().hear("Mark: I stake Envy.")
    before = party.view
    assert (party.hear(f"Mark: I invite {stranger}.").outcome, party.said) == ("asked", f"Invite {guess}?")
    assert party.hear("Mark: No.").view == before


def test_a_name_that_is_only_misspelt_is_invited_at_once():
    party = Party(source="keyboard").started().hear("Mark: I invite Irys.")
    assert (party.outcome, party.view.scene.undecided) == ("applied", ["Iris"])


def test_one_microphone_and_no_names_gets_through_a_scene_on_prompts():
    party = Party(source="microphone").hear("We all pick up our cards.", "Facilitator, start the party with Mark.")
    party.hear("I stake Envy.", "I invite Iris and Rayoral.", "Yes.", "Sure.", "No thanks.")
    assert party.hear("I stake Love.").outcome == "asked"
    party.hear("Iris.", "Start the scene.", "Challenge!", "Mark.", "Two cards.", "I yield.", "End scene.")
    party.hear("I claim them all.", "Yes.", "I claim Love.", "I object.", "Seconded.")
    assert (party.hands("Mark", "Iris"), party.player("Mark")["kept"], party.state["discard"]) == (
        [4, 7],
        {"Envy": 1},
        1,
    )


def test_a_whole_stake_is_claimed_at_once_and_one_card_of_it_can_fall():
    party = Party().at_claims().hear("Mark: I claim them all.")
    assert party.hear("Jane: I object.").said == "Which card: Envy or Fear?"
    assert party.hear("Jane: Fear.", "Linda: Seconded.").player("Mark")["kept"] == {"Envy": 1}
    party.hear("Iris: I claim both.", "Linda: I stake Pity.", "Jane: I object to Love.", "Raoul: Seconded.")
    assert (party.player("Iris")["kept"], party.player("Linda")["stake"]) == ({"Anger": 1}, ["Pity"])


def test_a_bare_challenge_goes_to_the_last_speaker_even_as_an_npc():
    party = Party().in_scene().hear("Linda: Facilitator, I play Joey.", "Linda: You never loved me.", "Raoul: Ha!")
    assert party.hear("Iris: Challenge!").state["challenge"] == {
        "by": "Iris",
        "defender": "Linda",
        "npc": "Joey",
        "bid": 0,
    }
    assert party.hear("Linda: I yield.").hands("Linda", "Iris") == [8, 4]
    assert party.hear("Mark: Challenge Joey.").outcome == "refused"


def test_DR18_an_npc_that_nobody_took_is_challenged_through_its_narrator():
    party = Party().in_scene().hear("Iris: Joey bursts in and grabs the bottle.", "Mark: Challenge Joey, two cards.")
    assert party.hear("Iris: I yield.").hands("Mark", "Iris") == [3, 6]


def test_D33_D34_the_hosts_powers():
    challenge = ("Mark: Challenge Iris, two cards.", "Iris: I yield.")
    party = Party().in_scene().hear(*challenge)
    assert party.hear("Linda: Facilitator, void that challenge.").outcome == "refused"
    assert party.hear("Jane: Facilitator, void that challenge.").hands("Mark", "Iris") == [5, 4]
    assert party.hear(*challenge, "Jane: Facilitator, discard the gains.").hands("Mark", "Iris") == [3, 4]
    assert (
        party.hear("Jane: Facilitator, remove Raoul from the game.", "We all agree.").player("Raoul")["presence"]
        == "removed"
    )
    assert party.hear("Mark: Facilitator, make Linda the Host.").state["host"] == "Jane"
    assert party.hear("Iris: Agreed.").state["host"] == "Linda"


def test_D23_the_host_is_asked_before_cutting_a_scene_early():
    party = Party().in_scene()
    assert (party.hear("Jane: End scene.").outcome, party.hear("Jane: Yes.").state["phase"]) == ("asked", "claims")


def test_the_programs_npc_waits_for_people_and_answers_only_when_spoken_to():
    party = Party().in_scene().hear("Mark: Facilitator, you play the bartender.")
    assert (party.speakers, "unless Jane, Linda or Raoul" in party.said) == ({"Facilitator"}, True)
    assert party.hear("Iris: That bartender looks familiar.").said == ""
    assert party.hear("Mark: Bartender, what have you got?").speakers == {"the bartender"}
    assert party.hear("Mark: Mary Lou, you look tired.").said == ""
    assert "yields" in party.hear("Iris: Challenge the bartender.").said
    assert party.hear("Linda: Facilitator, I play the bartender.", "Mark: Bartender, another?").said == ""


def test_spoken_to_by_microphone_it_waits_out_a_pause_and_keeps_its_voice_and_past():
    party = Party(source="microphone").hear("We all pick up our cards.", "Facilitator, start the party with Mark.")
    scene = ("I stake Envy.", "Start the scene.", "Facilitator, you play the barmaid.")
    assert party.hear(*scene, "Barmaid, I buried the money.").said == ""
    assert party.lull().speakers == {"the barmaid"}
    voice = party.session.game.voices(party.session.state)
    party.hear(
        "End scene.", "I discard it.", "Facilitator, skip to midnight.", "Facilitator, time for resolutions.", "Yes."
    )
    party.hear(
        "Facilitator, next year.",
        "Mark picks up three cards.",
        "Facilitator, start the party with Mark.",
        "Yes.",
        *scene,
    )
    (prompt,) = party.session.game.prompts(party.session.transaction())
    assert all(words in prompt.system for words in ("buried the money", "lighthouse", "Lionel"))
    assert party.session.game.voices(party.session.state) == voice == {"the barmaid": "voice-ljspeech"}


def dealt(seed=1, **changes):
    party = newcomers(seed=seed, **changes).hear(
        *(f"{name}: I pick up six cards." for name in ("Jane", "Mark", "Linda", "Raoul"))
    )
    return party.hear("Jane: Facilitator, start the party with Mark.")


@pytest.mark.parametrize("hands", ["laptop", "headphones"])
def test_a_private_hand_is_in_no_line_state_or_question(hands):
    def public(seed):
        party, told = dealt(seed, hands=hands), []
        for line in (
            "Facilitator, my hand.",
            "Facilitator, what can I do?",
            "Challenge Jane, two cards.",
            "Jane yields.",
        ):
            party.hear(f"Mark: {line}")
            told.append((party.said, json.dumps(party.state), party.session.game.hint(party.session.transaction())))
        return told[:3], told[3][1:], party.hear("Mark: Facilitator, my hand.").reply.private

    (*one, (look,)), (*other, (other_look,)) = public(1), public(2)
    assert one == other
    assert look.shown != other_look.shown
    assert (look.to, look.shown.count("just paid"), bool(look.spoken)) == ("Mark", 2, hands == "headphones")
    assert dealt().hear("Jane: Facilitator, show Mark's hand.").outcome == "refused"


@pytest.mark.parametrize("beforehand", [True, False])
def test_DR13_a_payer_picks_by_number_before_or_after(beforehand):
    party = dealt()
    hand, choose = sorted(party.session.state.faces.hands["Mark"]), "Mark: Facilitator, pay with cards one and six."
    party.hear(
        "Mark: Challenge Jane, two cards.", *([choose, "Jane: I yield."] if beforehand else ["Jane: I yield.", choose])
    )
    assert sorted(party.session.state.faces.hands["Mark"]) == hand[1:5]


def test_undoing_a_draw_brings_the_same_cards():
    party = newcomers().hear("Mark: I pick up six cards.")
    hand = party.session.state.faces.hands["Mark"]
    assert party.hear("Facilitator, undo.", "Mark: I pick up six cards.").session.state.faces.hands["Mark"] == hand


def test_D7_real_cards_are_called_to_be_reshuffled():
    party = Party(mix={"envy": 2, "fear": 1, "anger": 2, "love": 1}).in_scene()
    party.hear("Mark: End scene.", "Mark: I discard them all.", "Iris: I discard them all.", "Linda: I stake Love.")
    assert "shuffle the discards" in party.hear("Linda: Start the scene.", "Jane: Facilitator, I play Joey.").said


def test_DR23_DR25_the_rejected_choose_again_and_the_lonely_pay():
    party = Party().at_midnight().hear("Mark: I kiss Linda.", "Linda: I kiss Iris.", "Iris: Yes.", KISSES[2], KISSES[4])
    assert "Mark, that leaves you free" in party.said
    assert "Envy or Fear" in party.hear("Facilitator, time for resolutions.").said
    assert party.hear("Mark: I discard Fear.", "Facilitator, time for resolutions.").state["turn"] == "Iris"


def test_DR39_a_resolution_about_another_guest_waits_for_them():
    party = Party().at_resolutions().hear("Mark: Facilitator, two points: Lionel marries Dot.")
    assert party.hear("Facilitator, settle it.").outcome == "refused"
    assert (party.hear("Linda: No.").player("Mark")["points"], party.state["turn"]) == (2, "Mark")


def test_a_challenge_is_still_open_on_resuming():
    party = Party().started().hear(*SCENE, "Mark: Start the scene.", "Mark: Challenge Iris, two cards.")
    assert party.session.resume().entry.said[-1].text == "Mark bids 2 against Iris. Yield, or counter with 3?"
