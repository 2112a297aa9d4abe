from tests.games.decade.party import NAMES, Party, newcomers


def test_arrival_talk_gets_no_reply_and_becomes_a_draft_to_correct():
    party = newcomers().hear("Jane: Adam! I can't believe you flew in from Lisbon.")
    assert (party.outcome, party.said) == ("talk", "")
    party.hear("Raoul: First class, of course.", "Jane: Mark, how is your daughter?", "Linda: Mark, you sold the farm.")
    assert party.player("Raoul")["facts"] == []
    assert "3: Raoul is Adam. 4: Adam flew in from Lisbon" in party.hear("Facilitator, what did you overhear?").said
    party.hear("Change one to he has a son.", "Drop two.")
    assert party.player("Mark")["facts"] == ["has a son"]
    assert (party.player("Raoul")["character"], party.hear("Adam: I pick up five cards.").hands("Raoul")) == (
        "Adam",
        [5],
    )
    assert "haven't" in party.hear("Facilitator, what did you overhear?").said


def test_drafts_can_make_up_the_three_facts():
    party = newcomers().hear(
        "Facilitator, Raoul is here.", "Jane: How is your daughter? You moved to Miami. You sold the farm."
    )
    assert (party.hear("Raoul: I pick up my cards.").outcome, party.hands("Raoul")) == ("refused", [0])
    assert party.hear("Raoul: Yes.").hands("Raoul") == [3]


def test_D21_what_is_asserted_in_a_scene_is_offered_after_midnight_and_an_open_question_is_not():
    party = Party().in_scene().hear("Mark: Do you have children?", "Mark: How is your daughter?")
    party.hear(
        "Mark: End scene.",
        "Mark: I discard them all.",
        "Iris: I discard them all.",
        "Jane: Facilitator, skip to midnight.",
    )
    party.hear("Jane: Facilitator, time for resolutions.", "Jane: Yes.")
    assert "I overheard 1 fact" in party.said
    assert party.hear("Jane: Yes.", "Jane: Yes.").player("Iris")["facts"][-1] == "has a daughter"


def test_D11_a_contradiction_is_pointed_out_and_the_table_decides():
    party = Party().hear("Jane: Facilitator, fact about Linda: she lives in Paris.")
    assert "Dot lives in Hull" in party.said
    assert "lives in Paris" not in party.hear("Facilitator, undo.").player("Linda")["facts"]


def test_D12_D45_a_later_year_recaps_binds_and_updates():
    party = Party().at_resolutions().hear("Mark: Facilitator, two points: Lionel moves to Rome.")
    party.hear("Iris: Facilitator, two points: I win an Oscar.", "Facilitator, next year.")
    for words in ("Mary Lou kissed Lionel", "Lionel moves to Rome", "Mary Lou wins an Oscar", "Until next time"):
        assert words in party.said
    assert "Lionel moves to Rome" in " ".join(line.text for line in party.session.resume().entry.said)
    assert "that binds" in party.hear("Jane: Facilitator, fact about Mark: he never moved to Rome.").said
    party.hear("Jane: Facilitator, fact about Linda: she lives in Paris.", "Jane: Yes.")
    assert [fact for fact in party.player("Linda")["facts"] if "lives" in fact] == ["lives in Paris"]


def test_DR29_a_resolution_that_fights_an_earlier_one_is_pointed_out():
    party = Party().at_resolutions().hear("Mark: Facilitator, one point: Lionel lives in Rome.")
    party.hear("Iris: Facilitator, two points: I sleep well.", "Mark: Facilitator, one point: Lionel lives in Paris.")
    assert "the earlier one stands" in party.said


def test_DR14_a_fact_is_overturned_by_a_won_challenge_or_the_whole_table():
    party = Party().in_scene()
    assert party.hear("Mark: Facilitator, strike the fact about Mark: he dyes his hair.").outcome == "asked"
    party.hear(
        "Mark: Challenge Iris, one card.",
        "Iris: I yield.",
        "Mark: Facilitator, strike the fact about me: dyes his hair.",
    )
    assert "dyes his hair" not in party.player("Mark")["facts"]


def test_D13_D14_the_other_ways_of_making_characters():
    party = newcomers(method="clock")
    assert party.hear("Mark: I pick up four cards.").outcome == "refused"
    assert party.hear("Jane: Facilitator, open the doors.", "Mark: I pick up four cards.").hands("Mark") == [4]
    party = newcomers(method="collusion").hear("Mark: Facilitator, my outline: a failed sculptor.")
    assert party.hear("Jane: Facilitator, fact about Mark: he hums.", "Mark: I pick up my cards.").hands("Mark") == [4]


def test_DR35_alone_the_facts_are_dealt_and_claims_are_your_own():
    party = newcomers("Jane")
    assert "variant" in party.said
    party.hear("Jane: Facilitator, another fact.", "Jane: I pick up my cards.", "Jane: Facilitator, start the party.")
    party.hear("Jane: I stake card one.", "Jane: Start the scene.", "Jane: End scene.", "Jane: I claim it.")
    assert (party.hands("Jane"), party.player("Jane")["points"]) == ([3], 1)


def test_D46_D47_the_last_year_asks_why_and_thins_the_deck():
    party = Party()
    for _ in range(9):
        party.through_an_empty_year()
    assert party.hear("Jane: Bitter.", "Jane: Yes.").state["draw"] == 90
    assert party.hear("Jane: Facilitator, remove Mildness from the deck.").state["draw"] == 80
    assert party.through_an_empty_year().state["phase"] == "over"


def test_late_absent_and_departing_players():
    party = Party().hear("Facilitator, Linda is away.", *(f"{name}: I pick up my cards." for name in NAMES[:2]))
    party.hear("Jane: Facilitator, start the party with Mark.", "Jane: Yes.", "Raoul: I pick up four cards.")
    assert party.hear("Mark: I pass.").state["turn"] == "Raoul"
    party.hear("Raoul: I stake Hate.", "Raoul: Facilitator, I have to leave.", "Facilitator, add a player called Sam.")
    assert (party.state["discard"], party.hands("Raoul"), party.state["turn"]) == (1, [3], "Jane")
    assert party.hear("Sam: I pick up three cards.").hands("Sam") == [3]
