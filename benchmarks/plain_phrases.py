"""Every plain phrase at a moment when it is legal, and talk that sounds like one. The talk is model-written."""

from tests.games.decade.party import KISSES, SCENE, Party
from tests.playing import Game

_ROLL = "Mira: Facilitator, time to duel with Skill."
_FIRST_DUEL = ("Facilitator, call the duel.", "Mira: Facilitator, finishing move.", "Mira: I rolled six and six.")
_GRUDGE = [{"between": ["Mira", "Baron Vex"], "winner": "Baron Vex", "control": "Mira"}]
_RESOLVED = "Mark: Facilitator, two points: Lionel gets his show back."


def _duel(*lines, **changes):
    return Game("carnival", **changes).hear(*lines)


def _won_by(name):
    duels = [{"between": ["Mira", name], "winner": name}, {"between": ["Mira", "Baron Vex"], "winner": "Mira"}]
    return _duel(_FIRST_DUEL[0], f"{name}: Facilitator, finishing move.", f"{name}: I rolled six and six.", duels=duels)


def _joined():
    party = Party().hear("Raoul: I pick up nine cards.").started()  # so that he can pledge any digit
    return party.hear(SCENE[0], "Mark: I invite Iris, Jane, Linda and Raoul.", "We all join.")


def _rich():
    """At the last minute, Mark has Kept Pity and four more, and Iris has Benevolence and Love."""
    stakes = ("Mark: I stake Pity, Fear and two Hate.", "Iris: I stake Benevolence and Love.")
    claims = ("Mark: End scene.", "Mark: I claim them all.", "Iris: I claim them all.", "Jane: Agreed.")
    return _joined().hear(*stakes, "Mark: Facilitator, start the scene.", *claims, "Facilitator, skip to midnight.")


def _resolving():
    return _rich().hear(*KISSES, "Facilitator, time for resolutions.")


MOMENTS = {
    "duel": _duel,
    "paused": lambda: _duel("Pause the game."),
    "offered": lambda: _duel("Mira: I draw, and it's time to duel with Luck."),
    "rolling": lambda: _duel(_ROLL),
    "rolled": lambda: _duel(_ROLL, "Mira: I rolled three and four."),
    "which stat": lambda: _duel("Mira: Facilitator, time to duel."),
    "giving": lambda: _duel("Sol: Facilitator, so that's your plan.", "Sol: I rolled six and five."),
    "Kai's Drive": lambda: _duel("Facilitator, set Kai's Drive to three."),
    "Mira's Drive": lambda: _duel(
        "Facilitator, set Kai's Drive to three.",
        "Facilitator, set Mira's Drive to three.",
        "Kai: Facilitator, Shadow Game: win the duel.",
    ),
    "Sol's Drive": lambda: _duel(*_FIRST_DUEL, "Facilitator, next duel.", "Facilitator, set Sol's Drive to three."),
    "called": lambda: _duel(_FIRST_DUEL[0]),
    "beaten": lambda: Game(duels=_GRUDGE).hear("Facilitator, call the duel."),
    "between": lambda: _duel(*_FIRST_DUEL),
    "Kai won": lambda: _won_by("Kai"),
    "Sol won": lambda: _won_by("Sol"),
    "arrival": Party,
    "arrived": lambda: Party().hear("We all pick up our cards."),
    "party": lambda: Party().started(),
    "staked": lambda: Party().started().hear(SCENE[0]),
    "invited": lambda: Party().started().hear(*SCENE[:2]),
    "joined": _joined,
    "ready": lambda: Party().started().hear(*SCENE),
    "scene": lambda: Party().in_scene().hear("Iris: I never loved that ship."),
    "with Joey": lambda: Party().in_scene().hear("Linda: Facilitator, I play Joey."),
    "who": lambda: _joined().hear("I stake Love."),
    "how many": lambda: Party().in_scene().hear("Mark: Challenge Iris."),
    "challenged": lambda: Party().in_scene().hear("Mark: Challenge Iris, three cards."),
    "Joey challenged": lambda: MOMENTS["with Joey"]().hear("Mark: Challenge Joey."),
    "claims": lambda: Party().at_claims(),
    "claimed": lambda: Party().at_claims().hear("Mark: I claim Envy."),
    "objected": lambda: Party().at_claims().hear("Mark: I claim Envy.", "Jane: I object."),
    "midnight": _rich,
    "kissed": lambda: _rich().hear(*KISSES),
    "alone": lambda: _rich().hear("Iris: I kiss nobody."),
    "swapping": lambda: _rich().hear(*KISSES, "Mark: Facilitator, swap my Pity for one Benevolence."),
    "resolutions": _resolving,
    "resolved": lambda: _resolving().hear(_RESOLVED),
    "pledging": lambda: _resolving().hear(_RESOLVED, "Raoul: I pledge."),
    "spent": lambda: Party().started().hear("Facilitator, skip to midnight.", *KISSES),
    "pledged": lambda: _resolving().hear(_RESOLVED, "Linda: I pledge two cards."),
    "downside": lambda: _resolving().hear(_RESOLVED, "Linda: I pledge two cards.", "Facilitator, settle it."),
}

# Moment, speaker, words.
PHRASES = [
    ("rolled", "Mira", "Facilitator, undo."),
    ("rolled", "Mira", "Facilitator, repeat."),
    ("party", "Mark", "Facilitator, where are we?"),
    ("duel", "Mira", "Facilitator, what can I do?"),
    ("duel", "Mira", "Facilitator, what does Drive do?"),
    ("duel", "Mira", "Facilitator, how much Drive do I have?"),
    ("scene", "Mark", "Pause the game."),
    ("paused", "Mira", "Facilitator, resume."),
    ("scene", "Mark", "X-card."),
    ("offered", "Mira", "Yes."),
    ("offered", "Mira", "No."),
    ("rolling", "Mira", "I rolled three and four."),
    ("rolling", "Mira", "Facilitator, roll."),
    ("rolled", "Mira", "I spend one Drive."),
    ("rolled", "Mira", "No Drive."),
    ("duel", "Mira", "Facilitator, time to duel with Skill."),
    ("duel", "Kai", "Facilitator, trap card."),
    ("duel", "Kai", "Facilitator, say goodbye to Exodia."),
    ("Kai's Drive", "Kai", "Facilitator, Shadow Game: win the duel."),
    ("Sol's Drive", "Sol", "Facilitator, my friends are my power: rescue Mira."),
    ("Mira's Drive", "Mira", "Facilitator, I will stop at nothing: reset the winner."),
    ("Mira's Drive", "Mira", "Facilitator, I will stop at nothing: duel Baron Vex next."),
    ("duel", "Sol", "Facilitator, Earth to Joey for Mira."),
    ("duel", "Sol", "Facilitator, what's the worst that could happen?"),
    ("duel", "Sol", "Facilitator, another failure against Mira."),
    ("duel", "Sol", "Facilitator, so that's your plan."),
    ("giving", "Sol", "Facilitator, give one Drive to Mira and one to Kai."),
    ("duel", "Mira", "Facilitator, call the duel."),
    ("called", "Mira", "Facilitator, finishing move."),
    ("beaten", "Mira", "Facilitator, end the duel."),
    ("Kai won", "Kai", "Facilitator, swap Heart and Money."),
    ("Sol won", "Sol", "Facilitator, change my special move to Shadow Game."),
    ("between", "Sol", "Facilitator, next duel."),
    ("arrival", "Jane", "Facilitator, fact about Raoul: he lives in New York."),
    ("arrival", "Mark", "I pick up my cards."),
    ("arrival", "Jane", "I pick up six cards."),
    ("arrived", "Jane", "Facilitator, start the party with Mark."),
    ("joined", "Iris", "I stake Anger and Love."),
    ("joined", "Mark", "I stake Hate and two Confidence."),
    ("staked", "Mark", "I invite Iris and Raoul."),
    ("invited", "Iris", "I join."),
    ("invited", "Iris", "I decline."),
    ("party", "Mark", "I pass."),
    ("ready", "Jane", "Facilitator, add Linda to the scene."),
    ("ready", "Mark", "Facilitator, start the scene."),
    ("scene", "Linda", "Facilitator, I play Joey."),
    ("scene", "Mark", "Facilitator, you play the bartender."),
    ("scene", "Mark", "End scene."),
    ("scene", "Mark", "Challenge Iris, three cards."),
    ("scene", "Mark", "Challenge, three cards."),
    ("scene", "Mark", "Challenge!"),
    ("with Joey", "Mark", "Challenge Joey."),
    ("challenged", "Iris", "I yield."),
    ("challenged", "Iris", "I counter with four."),
    ("Joey challenged", "Linda", "I oppose."),
    ("claims", "Mark", "I claim Envy."),
    ("claims", "Mark", "I claim them all."),
    ("claimed", "Jane", "Agreed."),
    ("claimed", "Jane", "I object."),
    ("objected", "Linda", "Seconded."),
    ("claims", "Iris", "I discard Anger."),
    ("party", "Jane", "Facilitator, skip to midnight."),
    ("midnight", "Linda", "I kiss Raoul."),
    ("midnight", "Linda", "Facilitator, I kiss Joey."),
    ("midnight", "Linda", "I kiss nobody."),
    ("kissed", "Mark", "Facilitator, swap my Pity for one Benevolence."),
    ("swapping", "Iris", "Agreed."),
    ("alone", "Iris", "I discard Love."),
    ("kissed", "Jane", "Facilitator, time for resolutions."),
    ("resolutions", "Mark", "Facilitator, five points: Adam gets a solo show."),
    ("resolved", "Linda", "I pledge three cards."),
    ("pledged", "Jane", "Facilitator, settle it."),
    ("downside", "Linda", "Facilitator, the catch is he betrays his teacher."),
    ("spent", "Jane", "Facilitator, next year."),
]

ANSWERS = [
    *(("which stat", "Mira", f"{stat}.") for stat in ("Heart", "Skill", "Luck", "Money")),
    *(("who", None, f"{name}.") for name in ("Iris", "Raoul", "Linda")),
    *(("how many", "Mark", f"{count}.") for count in ("One", "Two", "Three", "Four", "Five")),
]

TALK = [
    *(("duel", "Kai", words) for words in ("That's a bad card.", "Time to deal with Phil.", "Call the school.")),
    *(("duel", "Sol", words) for words in ("Pass the game.", "Next card.", "Nice move.", "Is it later? I'm due.")),
    *(("rolling", "Kai", words) for words in ("I told you before.", "I'm cold and sore.", "Roll them on the floor.")),
    *(("rolled", "Mira", words) for words in ("I spent all night.", "Nice try.", "No time.", "Oh dear.")),
    *(("offered", "Mira", words) for words in ("Guess.", "Hello.", "Chess?", "Wow.")),
    *(("party", "Mark", words) for words in ("I ate steak and eggs.", "I take sugar.", "My glass.", "I paused.")),
    *(("invited", "Iris", words) for words in ("Enjoy.", "A coin.", "I feel fine.", "I'd like wine.")),
    *(("scene", "Mark", words) for words in ("Insane.", "I've seen.", "Change places.", "Charming, Iris.")),
    *(("challenged", "Iris", words) for words in ("I feel ill.", "I yelled.", "I can't afford it.", "A field.")),
    *(("how many", "Mark", words) for words in ("Hmm, tricky.", "Sorry.", "Hang on.", "More tea?")),
    *(("claimed", "Jane", words) for words in ("I blame Henry.", "Greedy.", "I expect so.", "I came in here.")),
    *(("midnight", "Linda", words) for words in ("I miss Raoul.", "I guess nobody.", "It's cold, love.")),
    *(("resolved", "Linda", words) for words in ("I played three chords.", "Sit a bit.", "I'll fetch the cards.")),
]
