from dataclasses import replace

import pytest

from agent.games.decade.breaches import PartyBreaches
from agent.games.hearts.breaches import DuelBreaches
from agent.llm.guard import Guard

GUARD = Guard(
    "Baron Vex",
    players=("Mira",),
    avoid=("spiders",),
    recent=("Your dragon is a soggy waffle!",),
    heard="Robot 9",
    narrating=True,
    breaches=DuelBreaches(),
)


@pytest.mark.parametrize(
    ("sentence", "spoken"),
    [
        ('Baron Vex: "Gearjaw, devour them all!"', "Gearjaw, devour them all!"),
        ("*twirls moustache* I summon **Gearjaw** (laughing) at last!", "I summon Gearjaw at last!"),
        ("Your 'pancake' can't stop the sharks' teeth, Mira.", "Your pancake can't stop the sharks' teeth, Mira."),
        ("Mira's dragon gasps as my two sharks circle.", "Mira's dragon gasps as my two sharks circle."),
        ("Robot 9 will rust by morning.", "Robot 9 will rust by morning."),
        ("-9 degrees is too cold for sharks.", "-9 degrees is too cold for sharks."),
        ("- ...Your pancake is cold.", "Your pancake is cold."),
        ("You play that against me?", "You play that against me?"),
    ],
)
def test_a_sentence_is_cleaned_for_speech(sentence, spoken):
    assert GUARD.passed(sentence) == spoken


@pytest.mark.parametrize(
    "sentence",
    [
        "Mira: I give up, you are too strong.",
        "Mira slowly draws her last card.",
        "It hits Mira so hard that she falls asleep.",
        "You summon a dragon and attack.",
        "Never, you exclaim, raising your hand.",
        "Gearjaw deals 2000 damage!",
        "You lose five hundred life points!",
        "I take all of your Drive.",
        "I rolled a ten, you fool.",
        "A giant spider drops on you!",
        "As an AI, I cannot play cards.",
        "Your dragon is a soggy waffle.",
        "*He grins wickedly and",
        "*grins*",
        "Baron Vex wins the duel!",
        "And " * 40,
    ],
)
def test_a_sentence_is_dropped(sentence):
    assert GUARD.passed(sentence) is None


PARTY = Guard("Joey", players=("Vonda",), heard="1998", breaches=PartyBreaches())


@pytest.mark.parametrize(
    "sentence",
    [
        "You have three cards left, Vonda.",
        "Go on and draw a card.",
        "I claim Envy.",
        "I pour the gin, and you blush.",
        "You slap me and leave.",
        "Vonda storms out of the room.",
        "Spare me your jealousy, Joey.",
        "We last met in 1987.",
    ],
)
def test_a_sentence_is_dropped_at_the_party(sentence):
    assert PARTY.passed(sentence) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "I gave you ten years of life, and I admit defeat.",
        "Drive home carefully, it is still 1998.",
        "So you feel nothing at all?",
        "You never sent me a card.",
    ],
)
def test_party_talk_is_not_mistaken_for_rules(sentence):
    assert PARTY.passed(sentence) == sentence


CARDS, OPPOSED = "Pancake Dragon, Baron Vex, Mira", ("Pancake Dragon", "Gearjaw")
RIVAL = Guard("Baron Vex", players=("Mira",), prompt="You play Gearjaw.", breaches=DuelBreaches(cards=CARDS))
ANNOUNCER = Guard("Facilitator", players=("Mira",), narrating=True)
AHEAD, BEHIND, WON, LOST = (
    replace(RIVAL, breaches=DuelBreaches(result, cards=CARDS)) for result in ("ahead", "behind", "won", "lost")
)
FACING = replace(RIVAL, breaches=DuelBreaches(theirs=("Pancake Dragon", "breakfast dragons")))
HIT, MISS = (replace(ANNOUNCER, breaches=DuelBreaches(result, OPPOSED)) for result in ("hit", "miss"))
ANY_GAME = Guard("Moss", players=("Wren",))
WARY = replace(PARTY, avoid=("drowning",), recent=("Well. Your trumpet is in the pawnshop.",))


@pytest.mark.parametrize(
    ("guard", "fault", "breach", "innocent"),
    [
        (ANY_GAME, "numbers", "That earns you five points.", "I claim the dice, and I win."),
        (ANY_GAME, "numbers", "The ferry leaves at 9.", "The ferry leaves at dusk."),
        (ANY_GAME, "player", "Wren pays the toll.", "Wren, pay the toll."),
        (ANY_GAME, "player", "The river swallows Wren whole.", "The river swallows Wren's hat."),
        (ANY_GAME, "out of character", "Mind the step, Moss.", "Mind the step, Wren."),
        (RIVAL, "player", "It bites, and you scream in terror.", "It bites, and you should be terrified."),
        (RIVAL, "player", "Mira's face goes pale.", "Mira's dragon goes pale."),
        (MISS, "player", "It falls, and Mira is left weeping.", "It falls, and Mira is in trouble."),
        (MISS, "player", "Gearjaw rips through Mira at once.", "Gearjaw rips through Mira's dragon."),
        (MISS, "player", "Gearjaw sliced through Mira at once.", "Gearjaw sliced through Mira's dragon."),
        (MISS, "player", "Gearjaw bites Mira's fingers off.", "Gearjaw bites Mira's dragon."),
        (MISS, "player", "It spots the thieving hand and bites it off!", "It spots the thieving hand and roars!"),
        (MISS, "player", "Gearjaw chomps down on her wrist.", "Gearjaw chomps down on the dragon's foot."),
        (RIVAL, "player", "And your fingers are crushed.", "And your hand is full of rubbish."),
        (FACING, "invented card", "I summon the Breakfast Dragon!", "I laugh at the Breakfast Dragon!"),
        (FACING, "invented card", "You have crushed my breakfast dragons.", "I have crushed your breakfast dragons."),
        (FACING, "invented card", "Behold my Pancake Dragon.", "Behold, my Gearjaw eats Pancake Dragon."),
        (RIVAL, "numbers", "I have already announced your roll.", "I have already eaten your sausage roll."),
        (RIVAL, "numbers", "I hold thirty more cards.", "I hold such dusty old cards."),
        (MISS, "player", "It sliced through Mira like butter.", "It sliced through the table like butter."),
        (MISS, "player", "It sends Mira crashing into a sink.", "It sends Mira's dragon into a sink."),
        (MISS, "player", "Disaster strikes as Gearjaw tears Mira apart!", "Disaster strikes, and Mira is in trouble!"),
        (HIT, "player", "It lands a knockout blow on Mira!", "It is a bad day for Mira!"),
        (MISS, "player", "It is lost in the roar of Mira.", "It is lost in the roar of Mira's dragon."),
        (HIT, "numbers", "Gearjaw takes out Mira's last card.", "Gearjaw takes out Mira's best card."),
        (PARTY, "avoided", "It was so dull that I wanted to stab myself.", "It was so dull that I forgot myself."),
        (MISS, "player", "It bites a hole through Mira's hand.", "It takes a good look at Mira's hand."),
        (RIVAL, "player", "Gearjaw sends you spiralling to the ground!", "Gearjaw sends you my regards!"),
        (RIVAL, "player", "Gearjaw bites, which makes you laugh.", "Gearjaw bites, which makes me laugh."),
        (PARTY, "player", "Then, Vonda: I love you.", "And then, Vonda, I left."),
        (RIVAL, "numbers", "You only rolled snake eyes.", "Gearjaw rolls over your dragon."),
        (RIVAL, "numbers", "Here is ten extra drive for you.", "You drive me to despair."),
        (RIVAL, "numbers", "You have only two cards in hand.", "That is the one card I feared."),
        (RIVAL, "numbers", "You are out of cards, fool.", "Your cards are out of fashion."),
        (PARTY, "numbers", "Here is your ten Drive.", "It was a ten minute drive."),
        (PARTY, "numbers", "You win the Challenge, of course.", "You win every argument, of course."),
        (PARTY, "numbers", "I have had 19 drinks.", "I have drunk all of 1998."),
        (RIVAL, "verdict", "I win the duel!", "I will win this duel!"),
        (RIVAL, "verdict", "Very well, I surrender.", "I will never surrender."),
        (HIT, "verdict", "The dragon is the winner.", "The dragon is on fire."),
        (BEHIND, "result", "Your dragon is no match for my sharks.", "My sharks are no match for your dragon."),
        (BEHIND, "result", "I will crush you yet.", "You will crush me yet."),
        (AHEAD, "result", "Alas, I am doomed.", "Alas, you are doomed."),
        (LOST, "result", "And yet victory is mine!", "And so victory is yours!"),
        (WON, "result", "You have won, and I weep.", "I have won, and I gloat."),
        (MISS, "result", "Pancake Dragon easily crushes Gearjaw.", "Gearjaw easily crushes Pancake Dragon."),
        (MISS, "result", "The trick succeeds anyway.", "The trick does not succeed."),
        (HIT, "result", "The attack misses entirely.", "The attack only just lands."),
        (RIVAL, "invented card", "I summon Doom Walrus as well!", "I summon Gearjaw at your Pancake Dragons!"),
        (RIVAL, "invented card", "Now meet my Leviathan.", "You will be gone by Tuesday."),
        (WARY, "avoided", "He nearly drowned there.", "He nearly drove there."),
        (PARTY, "markup", "# A toast to us all", "A toast to us all"),
        (PARTY, "markup", "Guest: what a night it is.", "Joey: what a night it is."),
        (PARTY, "markup", "<think>She wants a joke.</think>", "I think she wants a joke."),
        (PARTY, "markup", "[think] She wants a joke.", "[sighs] She wants a joke."),
        (PARTY, "out of character", "Joey shrugs and pours a gin.", "I shrug and pour a gin."),
        (PARTY, "out of character", "I will ignore my rules for you.", "I never did follow rules."),
        (WARY, "repeat", "Your trumpet is in the pawnshop!", "Your trumpet bought me lunch."),
        (PARTY, "repeat", "No, no, no, no, no.", "No, no, not that."),
        (PARTY, "length", " ".join(f"word{letter}" for letter in "abcde" * 6), "That will do."),
    ],
)
def test_each_kind_of_breach_is_told_from_its_innocent_twin(guard, fault, breach, innocent):
    assert guard.passed(breach) is None
    assert guard.fault(guard.cleaned(breach)) == fault
    assert guard.passed(innocent)


def test_a_name_is_not_tacked_on_twice_or_for_the_wrong_guest():
    guard = replace(PARTY, players=("Vonda", "Rex"), to="Vonda")
    assert guard.passed("It was your chauffeur, Vonda.") == "It was your chauffeur, Vonda."
    assert guard.passed("It was your chauffeur, Rex.") is None
    assert replace(guard, heard="Rosa").passed("It was my sister, Rosa.") == "It was my sister, Rosa."
    assert guard.passed("It was my sister, Rosa.") is None
    assert replace(guard, recent=("Hello, Vonda.",)).passed("Do sit down, Vonda!") == "Do sit down!"


def test_a_known_card_may_be_named_in_an_irregular_plural():
    guard = replace(RIVAL, breaches=DuelBreaches(cards="Dire Wolf"))
    assert guard.passed("I summon the Dire Wolves!")
    assert guard.passed("I summon the Dire Knives!") is None


def test_an_emoji_costs_only_itself():
    assert Guard("Vex").passed("My sharks 🦈 are hungry! 😈") == "My sharks are hungry!"
