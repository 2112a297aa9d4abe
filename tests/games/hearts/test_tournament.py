"""Facilitating a tournament."""

import pytest

from agent.games.hearts import past_consequences
from agent.games.hearts.card_names import named_cards
from agent.session.transaction import Improvisation, PublicTransaction, Setting
from tests.playing import Game, table

NEXT = "Sol: Facilitator, next duel."


def finish(game, dice="Four and four."):
    if not game.state["announced"]:
        game.hear("Sol: Call the duel.")
    winner = game.state["announced"]
    game.hear(f"{winner}: Finishing move.", f"{winner}: {dice}")
    return game.hear(f"{winner}: No Drive.") if game.state["waiting"] else game


def spotting(label):
    return lambda line, allowed: label if label in allowed else None


def one_duel(**changes):
    return Game("carnival", mode="hearts", duels=table("carnival")["duels"][:1], **changes)


def test_the_cast_has_an_organiser_and_a_commentator_with_decks_manners_and_voices():
    npcs = Game("carnival", duels=[]).view.npcs.values()
    assert sorted(npc.role for npc in npcs) == ["commentator", "organiser", "rival"]
    assert all(npc.deck and npc.manner and npc.voice for npc in npcs)


def test_a_spotted_move_is_offered_then_confirmed_changed_or_ignored():
    play = "Mira: I sacrifice my own dragon to power the cannon!"
    game = Game("carnival", spot=spotting("money")).hear(play)
    assert (game.outcome, game.said.endswith("Time to Duel with Money?"), game.state["waiting"]) == (
        "asked",
        True,
        None,
    )
    assert game.hear("Mira: Yes.").commands[0]["stat"] == "Money"
    assert Game("carnival", spot=spotting("money")).hear(play, "Mira: No, with Heart.").commands[0]["stat"] == "Heart"
    assert Game("carnival", spot=spotting("money")).hear(play, "Kai: Trap card.", "Mira: Yes.").outcome == "talk"


def test_only_a_move_that_the_speaker_may_make_is_offered():
    game = Game("carnival", spot=spotting("earth_to_joey"))
    assert game.hear("Mira: You can do it, Kai!").outcome == "talk"
    assert game.hear("Sol: You can do it, Kai!").said.endswith("Earth to Joey for Kai?")
    assert finish(game).hear("Sol: You can do it, Kai!").outcome == "talk"


def test_TR34_the_stat_is_suggested_from_the_play():
    game = Game("carnival").hear("Mira: I bet it all on the next draw!")
    game.session.adjust(models={"spot": spotting("luck")})
    assert game.hear("Mira: Time to duel!").said == "Time to Duel with Luck?"


def test_an_npc_answers_the_play_when_its_offer_is_turned_down():
    assert "Baron Vex" in Game(spot=spotting("money"), source="keyboard").hear("I sacrifice my crab.", "no").speakers


@pytest.mark.parametrize(
    ("line", "risk"),
    [("Kai: Say goodbye to Exodia.", "loses you"), ("Sol: Facilitator, what's the worst that could happen?", "draw")],
)
def test_a_player_is_told_the_risk_once_before_any_dice(line, risk):
    assert risk in Game("carnival").hear(line).said
    game = Game("carnival", dice="virtual").hear(line)
    assert (game.outcome, risk in game.said, game.view.dice_rolled) == ("asked", True, 0)
    assert game.hear(line.split(":")[0] + ": Facilitator, roll.").view.dice_rolled == 1
    assert game.hear("Kai: Undo.", line).view.dice_rolled == 1


def test_T12_T28_a_miss_leaves_a_complication_that_comes_back_once():
    game = Game("carnival").hear("Kai: Trap card.", "Kai: Time to duel with Heart.", "Kai: One and one.")
    assert [(noted.mark, noted.to) for noted in game.view.consequences] == [("complication", "Kai")]
    assert "Kai" in game.hear("Sol: Facilitator, what has happened so far?").said
    finish(finish(game).hear(NEXT)).hear(NEXT)
    returned = [line.text for line in game.reply.entry.said if line.story and not line.key]
    assert len(returned) == 1
    assert returned[0] not in finish(game).said


def test_a_stolen_card_is_remembered_in_the_next_duel_and_its_prompts():
    duels = [{"between": ["Mira", "Baron Vex"], "winner": "Mira", "control": "Mira"}] * 2
    game = Game("carnival", duels=duels).hear("Mira: Say goodbye to Exodia.", "Mira: Six and six.", "Mira: Gearjaw.")
    assert "Gearjaw" in finish(game).hear(NEXT).said
    game.session.improvising = True
    improvisation = next(part for part in game.hear("Mira: Your move.").reply.rest if isinstance(part, Improvisation))
    assert "Baron Vex lost Gearjaw to Mira." in improvisation.speech.prompt.system


def test_swapped_stats_are_recorded_and_used_later():
    game = Game("carnival").hear("Mira: Say goodbye to Exodia.", "Mira: Five and four.")
    finish(game).hear("Mira: Swap Skill and Money.")
    assert "Skill and Money" in finish(finish(game.hear(NEXT)).hear(NEXT)).said


def test_T23_a_quiet_spectator_is_invited_by_name_once_and_not_by_a_quiet_facilitator():
    roll = ("Mira: Time to duel with Skill.", "Mira: Six and six.")
    assert ["Sol" in Game("carnival", talk=talk).hear(*roll, *roll).said for talk in ("normal", "quiet")] == [
        True,
        False,
    ]
    assert "Sol" not in Game("carnival").hear("Sol: Ooh, nice card.", *roll, *roll).said


def test_a_lull_gets_one_remark_sooner_or_never_as_the_table_likes():
    game = Game("carnival", source="microphone")
    normal = game.session.lull_after()
    assert game.lull().said
    assert game.session.lull_after() is None
    assert game.hear("Facilitator, talk more.").hear("Hmm, let me see.").session.lull_after() < normal
    assert game.hear("Facilitator, talk less.", "Facilitator, talk less.").session.lull_after() is None


def test_T22_T23_the_field_notes_follow_narration_and_can_be_corrected():
    game = Game("carnival").hear(
        "Kai: We both start with four thousand life points.",
        "Mira: I summon Pancake Dragon and play Waffle Wyrm.",
        "Kai: I summon chrome phantom, and it destroys your waffle wyrm. You lose 500 life points!",
        "Mira: I activate Time Travel Toaster, and deal fifteen hundred damage.",
        "Sol: What's on the field?",
    )
    assert game.said == (
        "Mira has Pancake Dragon and Time Travel Toaster. Mira is on 3500 life points. "
        "Kai has Chrome Phantom. Kai is on 2500 life points."
    )
    game.hear("Sol: Facilitator, take the toaster off the field.", "Sol: Facilitator, add nitro ghost to Kai's side.")
    game.hear("Sol: Facilitator, set Kai's life points to 3,000.")
    assert ("Toaster" in game.said, "Chrome Phantom and Nitro Ghost. Kai is on 3000" in game.said) == (False, True)
    assert "Kai is on 2500" in game.hear("Sol: Undo.", "Sol: What's on the field?").said


def test_T25_an_npc_plays_a_scene_between_duels():
    game = Game("carnival")
    assert game.hear("Sol: Facilitator, I want a scene with Baron Vex.").outcome == "refused"
    assert finish(game).hear("Sol: I go to the Baron and ask to trade.").speakers == {"Baron Vex"}
    assert game.hear("Sol: Please?").speakers == {"Baron Vex"}
    assert game.hear("Kai: Does anyone want tea?").said == ""
    assert game.hear("Sol: End scene.", "Sol: Well, that went badly.").said == ""


def test_flavour_that_was_put_off_is_asked_when_it_matters():
    characters = [each | {"song": "", "why_win": ""} for each in table("carnival")["characters"]]
    game = Game("carnival", characters=characters).hear("Sol: Call the duel.")
    assert "Cue Egg on Your Face" in game.hear("Mira: Egg on your face.", "Mira: Finishing move.").said
    game.hear("Mira: Six and six.", "Mira: Because my brother is the prize.")
    assert game.view.pcs["Mira"].why_win == "my brother is the prize"


@pytest.mark.parametrize("striking", ["X-card.", "Forget that."])
def test_a_struck_answer_of_flavour_leaves_the_sheet_and_the_save(striking):
    game = Game("carnival", characters=[each | {"song": ""} for each in table("carnival")["characters"]])
    game.hear("Mira: Call the duel.", "Mira: Gory Maggot.")
    assert game.view.pcs["Mira"].song == "Gory Maggot"
    assert game.hear(striking).view.pcs["Mira"].song == ""
    assert "Maggot" not in repr(game.session.journal.read())


def test_a_song_that_is_a_file_is_announced_by_name_and_played(tmp_path):
    (tmp_path / "syrup_thunder.mp3").touch()
    game = Game(characters=[table("practice")["characters"][0] | {"song": str(tmp_path / "syrup_thunder.mp3")}])
    (song,) = [
        line for line in game.hear("Mira: Call the duel.", "Mira: Finishing move.").reply.entry.said if line.sound
    ]
    assert (song.text, song.sound) == ("Cue Syrup Thunder!", str(tmp_path / "syrup_thunder.mp3"))


def test_T26_it_ends_with_the_prize_the_secret_and_a_word_from_each_player():
    game = finish(one_duel())
    assert "Mira is champion, and takes one wish" in game.said
    assert "doomsday clock" in game.said
    assert game.reply.entry.said[-1].text.startswith("Ana")
    assert game.hear("Mira: He comes home.").said.startswith("Ben")
    assert game.hear("Kai: Pass.").said.startswith("Cyrus")
    assert "Thank you for playing" in game.hear("Cyrus: The aquarium is saved.").said


@pytest.mark.parametrize(
    "reply",
    [["Kai: No."], ["Kai: Facilitator, epilogue."], ["Kai: What do you all think?", "Sol: What a mess.", "Sol: No."]],
)
def test_TR17_a_drawn_final_is_offered_a_rematch_and_otherwise_still_ends(reply):
    draw = ("Sol: Facilitator, what's the worst that could happen?", "Sol: One and one.")
    assert one_duel().hear(*draw, "Kai: Yes.").state["phase"] == "duel"
    assert "must share one wish" in one_duel().hear(*draw, *reply).said


def test_the_table_outranks_the_program_and_it_is_logged():
    game = Game("carnival").hear("Sol: Facilitator, set Kai's Drive to two.")
    assert (game.drive("Kai"), game.commands) == (2, [{"kind": "set_drive", "who": "Kai", "amount": 2}])
    assert game.hear("Sol: Facilitator, give control to Kai.").state["control"] == "Kai"
    game.hear("Sol: Facilitator, set Kai's special move to I will stop at nothing.")
    assert game.state["characters"]["Kai"]["special"] == "I Will Stop At Nothing"


def test_setting_drive_closes_a_window_that_can_no_longer_be_used():
    game = Game("carnival").hear(
        "Mira: Time to duel with Skill.", "Mira: Three and four.", "Sol: Set Mira's Drive to zero."
    )
    assert (game.state["waiting"], game.state["control"], game.drive("Mira")) == (None, "Kai", 1)


def test_a_rules_answer_says_which_part_is_our_ruling():
    assert "Our own ruling" in Game("carnival").hear("Sol: Facilitator, what does Earth to Joey do?").said
    assert "ruling" not in Game("carnival").hear("Sol: Facilitator, what does Time to Duel do?").said


def duellists(game):
    while game.state["phase"] != "over":
        yield from game.state["duellists"]
        if finish(game).state["phase"] == "between":
            game.hear(NEXT)


def test_a_latecomer_is_dealt_a_character_and_gets_a_duel():
    game = Game("carnival", duels=[]).hear("Sol: Facilitator, Dana joins the game.")
    (name,) = [sheet.name for sheet in game.view.present if sheet.player == "Dana"]
    assert game.hear("Sol: Facilitator, Ezra joins the game.").outcome == "refused"
    assert name in list(duellists(game))


def test_a_leavers_duel_is_drawn_and_the_rest_go_on_without_them_until_they_return():
    game = Game("carnival").hear("Sol: Facilitator, Ben leaves the game.")
    assert (game.state["results"], game.hear(NEXT, "Kai: So that's your plan.").outcome) == (["draw"], "refused")
    assert "Kai" not in [name for duel in game.session.state.fate.plan for name in duel.between]
    assert game.hear("Sol: Facilitator, Ben is back.", "Kai: So that's your plan.").outcome == "applied"


def test_a_newcomer_may_sound_like_someone_at_the_table():
    assert "Welcome, Saul" in Game("carnival").hear("Sol: Facilitator, Saul joins the game.").said


def test_an_unknown_voice_is_asked_whose_drive_to_set():
    game = Game("carnival", source="microphone").hear("Facilitator, set my Drive to five.")
    assert (game.outcome, game.hear("Sol.").drive("Sol")) == ("asked", 5)


def test_a_tournament_ends_once():
    game = one_duel().hear("Sol: Facilitator, what's the worst that could happen?", "Sol: One and one.", "Kai: No.")
    assert game.hear("Kai: Facilitator, rematch.").outcome == "refused"


def test_TR26_a_players_character_makes_a_sacrifice_only_if_they_agree():
    duels = [{"between": ["Sol", "Kai"], "winner": "Sol"}]
    for reply, friend in (("Yes.", "Mira"), ("No.", "an old friend in the crowd")):
        game = finish(Game("carnival", mode="hearts", duels=duels), "One and one.")
        assert game.said.endswith("Mira, will you make a sacrifice for Sol's win?")
        assert "champion" in game.hear(f"Mira: {reply}").said
        assert game.view.consequences[0].what == friend


def test_a_price_between_players_is_kept_in_words_that_will_make_sense_later():
    game = finish(Game("carnival", duels=[{"between": ["Kai", "Sol"], "winner": "Kai"}]), "One and one.")
    assert game.hear("Sol: Hang on, let me think.").said == ""
    assert game.hear("Sol: You have to give me your motorbike.").view.consequences[0].what == "Kai's motorbike"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what's the prize?", "One wish."),
        ("who are my rivals?", "Kai."),
        ("what is Sol's special move?", "My Friends"),
        ("what happens on a draw?", "rematch"),
    ],
)
def test_questions_about_the_game_are_answered_from_it(question, answer):
    assert answer in Game("carnival").hear(f"Mira: Facilitator, {question}").said


@pytest.mark.parametrize(
    "lines",
    [
        ["Dee: Facilitator, can I join?"],
        ["Sol: Facilitator, new player.", "Sol: Dee."],
        ["Sol: Facilitator, Dee is joining."],
    ],
)
def test_there_are_several_ways_to_join(lines):
    assert "Welcome, Dee" in Game("carnival").hear(*lines).said


def test_a_negative_amount_of_drive_is_not_taken_for_a_positive_one():
    assert Game("carnival").hear("Sol: Facilitator, set Kai's Drive to minus two.").drive("Kai") == 1


def test_a_card_is_lost_once():
    steal = ("Kai: Shadow Game: steal her favourite card.", "Kai: Done.")
    game = Game("carnival").hear("Sol: Set Kai's Drive to six.", *steal)
    assert "already" in game.hear(steal[0]).said
    assert game.hear("Kai: Shadow Game.").said.endswith("Win the Duel or take away a friend?")
    game.hear("Kai: No.", "Kai: I loathe Pancake Dragon.", "Kai: Say goodbye to Exodia.", "Kai: Six and six.")
    assert game.hear("Kai: Pancake Dragon.").said == "Mira has lost Pancake Dragon already. Which other card?"
    assert [noted.what for noted in game.hear("Kai: Crab.").view.consequences] == ["Pancake Dragon", "Crab"]
    assert "crease" not in {
        past_consequences.fresh_complication(
            PublicTransaction(game.session.history, Setting(seed, {}), None, ""), game.view, "Mira"
        )
        for seed in range(50)
    }


def test_the_move_that_is_a_question_can_be_typed_as_help_gives_it():
    game = Game("carnival", source="keyboard").hear("What's the worst that could happen?")
    assert game.commands == [{"kind": "worst", "by": "Sol"}]


def test_a_line_of_countless_cards_puts_only_the_first_on_the_field():
    cards = [f"{first}x {second}y".title() for first in "bcdfgh" for second in "klmnpr"]
    assert named_cards(", ".join(cards)) == cards[:20]


@pytest.mark.parametrize("name", ["carnival", None])
def test_a_topic_to_avoid_has_to_be_named(name):
    game = Game(name, mode="hearts").hear("Sol: Facilitator, add nothing to the topics to avoid.")
    assert (game.outcome, game.said) == ("refused", game.session.transaction().line("avoid_which").text)


@pytest.mark.parametrize(
    "line", ["Your dragon is destroyed!", "Baron Vex takes my best shot and a lot of damage", "My eel joins the table"]
)
def test_typed_narration_that_looks_like_a_correction_is_narration(line):
    assert "Baron Vex" in Game(source="keyboard").hear(line).speakers


@pytest.mark.parametrize(("line", "target"), [("Come on, that was solid!", None), ("Come on, Sol!", "Sol")])
def test_an_offered_cheer_is_aimed_only_at_a_whole_name(line, target):
    duels = [{"between": ["Sol", "Kai"]}]
    game = Game("carnival", duels=duels, spot=lambda _line, _allowed: "earth_to_joey").hear(f"Mira: {line}")
    assert game.session.history.question.slots.get("target") == target
