"""What is done about a meaning, given its chance and the moment. The reader is a fake: see test_own_words_for_real."""

import pytest

from agent.session.speech_hints import near_misses
from tests.dialogue.moments import at
from tests.fake_reader import label, reads

MIX = {"decade yield": 0.5, "talk": 0.5}


def kinds(game):
    return [command["kind"] for command in game.commands]


def test_the_same_chance_is_acted_on_only_from_the_player_who_is_awaited():
    line = reads("all yours", MIX)
    assert kinds(at("challenged").hear(f"Iris: {line}")) == ["yield"]
    assert at("challenged").hear(f"Linda: {line}").outcome == "talk"
    assert at("scene").hear(f"Iris: {line}").outcome == "talk"


def test_a_doubtful_meaning_is_asked_about_and_chatter_is_left_alone():
    doubtful, idle = (
        reads("have it", {"decade yield": 0.3, "talk": 0.7}),
        reads("hm", {"decade yield": 0.05, "talk": 1}),
    )
    game = at("challenged").hear(f"Iris: {doubtful}")
    assert (game.outcome, game.said) == ("asked", "Do you yield?")
    assert kinds(game.hear("Iris: Yes.")) == ["yield"]
    assert at("challenged").hear(f"Iris: {idle}").said == ""


def test_two_ways_to_say_one_thing_add_up():
    line = reads("twist my arm", {"yes": 0.25, "decade join": 0.25, "decade agree": 0.25, "talk": 0.25})
    assert kinds(at("invited").hear(f"Iris: {line}")) == ["join"]


def test_slots_come_from_the_marked_words_and_not_from_others_like_them():
    line = reads("not Hate, [cards:a pair of loves], like I said", {"decade stake": 1})
    game = at("joined").hear(f"Iris: {line}")
    assert game.commands[0]["cards"] == ["Love", "Love"]


def test_a_slot_that_was_left_out_is_asked_for():
    game = at("party").hear(f"Mark: {reads('one of these goes down', {'decade stake': 1}, usual=['cards'])}")
    assert (game.outcome, game.said) == ("asked", "Which emotion?")
    assert game.hear("Mark: Fear.").commands[0]["cards"] == ["Fear"]


def test_amid_the_acting_only_a_whole_move_by_its_own_name_is_taken_unconfirmed():
    named = reads("whoa there, challenging that for [bid:two]", {"decade challenge": 1})
    unnamed = reads("I contest that for [bid:two]", {"decade challenge": 1})
    assert kinds(at("scene").hear(f"Mark: {named}")) == ["make_challenge"]
    assert at("scene").hear(f"Mark: {unnamed}").outcome == "asked"
    assert at("scene").hear(f"Mark: {reads('we are done', {'decade end_scene': 0.6, 'talk': 0.4})}").outcome == "talk"


def test_the_second_likeliest_reading_is_put_if_the_first_is_turned_down():
    line = reads("whatever, [bid:three]", {"decade yield": 0.55, "decade counter": 0.45})
    game = at("challenged").hear(f"Iris: Facilitator, {line}")
    assert game.said == "Do you yield?"
    assert game.hear("Iris: No.").said == "Counter with 3?"
    assert kinds(game.hear("Iris: Yes.")) == ["counter"]


def test_a_line_that_cannot_be_placed_gets_what_is_needed():
    game = at("challenged").hear(f"Iris: Facilitator, {reads('order a pizza', {'other': 1})}")
    assert (game.outcome, "I yield" in game.said) == ("refused", True)
    muddled = reads("so that then", {"decade yield": 0.1, "decade counter": 0.1, "help": 0.6, "talk": 0.2})
    assert "I yield" in at("challenged").hear(f"Iris: {muddled}").said
    assert at("challenged").hear(f"Linda: {muddled}").said == ""


def test_a_meaning_out_of_its_moment_is_refused_with_the_reason_only_if_said_to_us_or_in_reply():
    line = reads("all yours", {"decade yield": 1})
    assert at("party").hear(f"Iris: Facilitator, {line}").outcome == "refused"
    assert at("party").hear(f"Iris: {line}").outcome == "talk"
    named = reads("a yielding mood comes over me", {"decade yield": 1})
    assert at("party").hear(f"Iris: {named}").outcome == "refused"
    assert at("party").hear("Jane: Crisps?", f"Iris: {named}").outcome == "talk"


def test_a_value_is_taken_out_of_a_sentence_that_answers_our_question():
    line = reads("it can only be Luck, surely", {"hearts worst": 0.4, "yes": 0.3, "talk": 0.3})
    game = at("carnival").hear("Mira: Facilitator, time to duel.", f"Mira: {line}")
    assert game.commands == [{"kind": "time_to_duel", "by": "Mira", "stat": "Luck"}]


def test_saying_it_again_confirms_it():
    game = at("scene").hear(f"Mark: {reads('there is a good stop', {'decade end_scene': 1})}")
    assert game.outcome == "asked"
    assert kinds(game.hear(f"Mark: {reads('we are through', {'decade end_scene': 0.6, 'talk': 0.4})}")) == ["end_scene"]


@pytest.mark.parametrize(("no", "opening"), [(0.01, "Yes. "), (0.3, "")])
def test_an_answer_opens_with_yes_only_if_the_reader_is_sure_how_it_was_asked(no, opening):
    chances = {label("hearts rule", name="rolling", polarity=it): each for it, each in (("yes", 1 - no), ("no", no))}
    game = at("duel").hear(f"Mira: Facilitator, {reads('is more good', chances)}")
    assert game.outcome == "answered"
    assert game.said.startswith(f"{opening}Roll two")


def test_a_character_may_ask_the_time_but_a_question_in_the_games_terms_is_answered():
    scene = ("Iris: You never loved me.",)
    assert at("scene").hear(*scene, f"Mark: {reads('is it late?', {'decade time': 1})}").said == ""
    assert at("scene").hear(*scene, f"Mark: {reads('is the scene long?', {'decade time': 1})}").outcome == "answered"


def test_an_undo_without_the_address_word_counts_only_straight_after_we_have_spoken():
    line = reads("oops, not that", {"undo": 1})
    assert not at("staked").hear(f"Mark: {line}").view.players["Mark"].stake
    assert at("staked").hear("Jane: Crisps?", f"Mark: {line}").view.players["Mark"].stake


def test_a_plain_phrase_outranks_the_reader_and_a_hedged_one_is_never_acted_on():
    reads("I yield.", {"decade counter": 1})
    assert kinds(at("challenged").hear("Iris: I yield.")) == ["yield"]
    line = reads("I was going to end the scene.", {"decade end_scene": 1})
    assert at("scene").hear(f"Mark: Facilitator, {line}").commands == []


def test_a_sure_meaning_outranks_a_phrase_that_it_only_sounds_like():
    game = at("party").hear(f"Mark: Facilitator, {reads('can I pass?', {'decade pass': 1})}")
    assert game.session.history.listening == "on"


def test_a_plea_for_safety_is_heeded_beside_a_command():
    plea = reads("this is too upsetting for me please stop", {"safety": 1})
    game = at("challenged").hear(f"Iris: Facilitator, {reads(f'all yours, {plea}', {'decade yield': 1})}")
    assert game.session.history.listening == "paused"


def test_a_guess_gives_no_hand_away():
    from tests.games.decade.party import Party

    said = set()
    for card in ("Anger", "Love", "Hate", "Fear", "Shame", "Envy", "Pity"):
        game = Party(cards="virtual").started()
        game.hear(f"Mark: {reads(f'maybe [cards:{card}]', {'decade stake': 0.3, 'talk': 0.7})}")
        said.add(game.said.replace(card, "it"))
    assert said == {"Stake it?"}


def test_a_wording_that_makes_sense_is_not_rescored_towards_a_phrase():
    session, line = at("challenged").session, "I feel you can have it"
    assert near_misses(session, "I feel did")
    assert near_misses(session, reads("I feel did", {"decade yield": 1})) == {}
    assert near_misses(session, reads(line, {"decade yield": 1})) == {}


DEEP = ("Iris: You never loved me.", "Mark: I did.", "Iris: When?", "Mark: Once.")


def test_deep_in_the_story_only_a_near_certain_line_in_the_words_of_the_rules_counts():
    described = reads("there is a good stop", {"decade end_scene": 1})
    likely = reads("is the scene nearly up?", {"decade time": 0.96, "talk": 0.02, "decade recap": 0.02})
    certain = reads("is the scene long?", {"decade time": 1})
    assert [at("scene").hear(f"Mark: {line}").outcome for line in (described, likely)] == ["asked", "answered"]
    outcomes = [at("scene").hear(*DEEP, f"Mark: {line}").outcome for line in (described, likely, certain)]
    assert outcomes == ["talk", "talk", "answered"]


def test_someone_outside_the_scene_is_not_asking_in_character():
    line = reads("is it late?", {"decade time": 1})
    assert at("scene").hear("Iris: You never loved me.", f"Linda: {line}").outcome == "answered"


def test_a_player_who_is_waited_for_gets_the_likeliest_answer_and_not_a_reminder():
    rule = label("decade rule", name="being_challenged", polarity="open")
    line = reads("so what would that get me?", {rule: 0.7, "decade yield": 0.03, "talk": 0.1})
    assert at("challenged").hear(f"Iris: {line}").outcome == "answered"


def test_two_points_in_one_line_are_both_taken():
    reads("[count:five] for me", {"decade pick_up": 1})
    reads("[by:Iris] is having [count:six]", {"decade pick_up": 1})
    line = reads("[count:five] for me, and Iris is having six", {"decade pick_up": 1})
    game = at("arrival").hear(f"Mark: {line}")
    assert (game.view.players["Mark"].hand, game.view.players["Iris"].hand) == (5, 6)


def test_one_sentence_counts_only_if_the_whole_line_bears_it_out():
    reads("All yours.", {"decade yield": 1})
    borne_out = reads("What a pain you are. All yours.", {"decade yield": 0.1, "talk": 0.9})
    idle = reads("I've had enough crisps. All yours.", {"decade yield": 0.01, "talk": 0.99})
    assert kinds(at("challenged").hear(f"Iris: {borne_out}")) == ["yield"]
    assert at("challenged").hear(f"Iris: {idle}").outcome == "talk"


def test_a_line_that_opens_with_yes_answers_the_question_that_we_have_just_put():
    doubtful = reads("have it", {"decade yield": 0.3, "talk": 0.7})
    line = reads("Yes, for heaven's sake", {"talk": 1})
    assert kinds(at("challenged").hear(f"Iris: {doubtful}", f"Iris: {line}")) == ["yield"]
    assert at("challenged").hear(f"Iris: {doubtful}", "Jane: Crisps?", f"Iris: {line}").commands == []


def test_a_dictated_sentence_runs_to_the_end_of_its_clause_and_a_name_does_not():
    line = reads("jot down [who:Iris] [text:has lost her driving] licence, would you", {"decade fact": 1})
    assert at("arrival").hear(f"Mark: {line}").commands[0]["text"] == "has lost her driving licence"
    line = reads("it has to be [text:Joey] for me tonight", {"decade kiss": 1})
    assert "Jane kisses Joey." in at("midnight").hear(f"Jane: {line}").said


def test_a_pronoun_is_no_name_for_an_npc():
    line = reads("bags I do [text:him]", {"decade play_npc": 1})
    assert at("scene").hear(f"Linda: Facilitator, {line}").outcome == "refused"


def test_a_starter_who_sits_this_one_out_passes():
    assert kinds(at("party").hear("Mark: I'll sit this one out.")) == ["pass"]


def test_a_fact_is_not_taken_for_a_request_that_it_sounds_like():
    from agent.session.players.support import PlayerSupport
    from agent.storage.entries import Heard

    line = reads("[who:Raoul] [text:has a daughter]", {"decade fact": 1})
    support = PlayerSupport(at("arrival").session)
    support.hear(Heard(speaker="Jane", text=f"Facilitator, {line}"))
    assert not support.patience.anyone


def test_dice_accept_the_move_that_was_offered():
    game = at("carnival").hear(f"Mira: {reads('all on my [stat:Luck]', {'hearts time_to_duel': 1})}")
    assert game.outcome == "asked"
    assert kinds(game.hear("Mira: I rolled six and six."))[:2] == ["time_to_duel", "dice"]


def test_a_card_that_is_listed_twice_counts_twice_and_one_that_is_mused_over_once():
    listed = reads("I'll do [cards:hate, hate]", {"decade stake": 1})
    mused = reads("[cards:hate], maybe, yes [cards:hate]", {"decade stake": 1})
    cards = [at("joined").hear(f"Iris: {line}").commands[0]["cards"] for line in (listed, mused)]
    assert cards == [["Hate", "Hate"], ["Hate"]]


def test_too_big_a_stake_from_an_invited_player_is_refused_with_the_reason():
    game = at("staked").hear("Mark: I invite Iris and Raoul.", "Jane: Crisps?")
    game.hear(f"Iris: {reads('mine are [cards:Love, Shame and Hate]', {'decade stake': 1})}")
    assert (game.outcome, "Each Guest who joins" in game.said) == ("refused", True)


def test_a_no_with_a_change_of_mind_does_not_confirm_our_guess():
    keep = reads("stay put", {label("hearts spend", amount=0): 0.25, "talk": 0.75})
    game = at("rolled").hear(keep)
    assert game.outcome == "asked"
    assert game.hear(reads("no, go on, burn it", {"hearts spend": 1})).commands[0]["amount"] == 1


def test_two_fours_are_not_a_two_and_a_four():
    line = reads("Two [first:fours]!", {"hearts doubles": 1, "hearts dice": 0.001})
    assert "4 and 4" in at("rolling").hear(line).said


@pytest.mark.parametrize(("clause", "kept"), [("decade claim", ["Envy", "Fear"]), ("decade discard", ["Envy"])])
def test_a_card_is_given_up_amid_a_claim_only_if_its_own_clause_says_so(clause, kept):
    reads("and likewise Fear", {clause: 1})
    line = reads("I'll have [cards:Envy] and likewise [dropped:Fear]", {"decade claim": 1})
    assert at("claims").hear(f"Mark: {line}").commands[-1]["cards"] == kept


def test_a_card_that_was_named_and_passed_over_is_a_reason_to_ask():
    line = reads("one Anger, [cards:one Love], down they go", {"decade stake": 1})
    assert at("joined").hear(f"Iris: {line}").outcome == "asked"


def test_a_misheard_phrase_that_found_its_target_is_not_traded_for_a_question():
    line = reads("birth to Joey for Kye", {"hearts earth_to_joey": 1})
    assert kinds(at("carnival").hear(f"Sol: Facilitator, {line}"))[:1] == ["earth_to_joey"]


def test_a_part_that_is_denied_is_no_move_of_its_own():
    reads("No, not [cards:Hate].", {"decade stake": 1})
    reads("I want [cards:Fear].", {"decade stake": 1})
    line = reads("No, not Hate. I want [cards:Fear].", {"decade stake": 1})
    assert [each["cards"] for each in at("joined").hear(f"Iris: {line}").commands] == [["Fear"]]
