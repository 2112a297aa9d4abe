"""Games to make keepsakes of, and ways to read one."""

from datetime import date
from html.parser import HTMLParser

from agent.games.shared.keepsake.steps import retrace
from agent.ui.keepsake.exports import ENDINGS, exports
from tests.games.decade.party import KISSES, Party
from tests.playing import Game, table

HOSTILE = "<img src=x onerror=alert(1)> *b* [a](http://x) | `c` </style> {{ 7*7 }} &amp;"
LIFEJACKET = "I still have the lifejacket, Mary Lou. It's under the bed, and I can't look at it."
WIN = ("Mira: Call the duel.", "Mira: Finishing move.", "Mira: Six and six.")


def files(game, *formats):
    return exports(game.session.game.name, game.session.history, "Ours", date(2001, 2, 3), formats or list(ENDINGS))


def everything(game):
    return "\n".join(text.partition("</head>")[2] or text for text in files(game).values())


def book(game):
    return game.session.game.book(retrace(game.session.history), "Ours", game.session.history.past)


def lines(part):
    return [(getattr(item, "who", None), item.text) for item in part.passage if item.kind != "gap"]


def a_year(words=LIFEJACKET, **changes):
    party = Party(**changes).in_scene().hear(f"Mark: {words}", "Iris: Challenge, one card.", "Mark: I yield.")
    party.hear("Linda: Facilitator, I play the coastguard.", "Linda: Evening, all.", "Raoul: This is a good bit.")
    party.hear("Mark: End scene.", "Mark: I claim them all.", "Iris: I claim them all.", "Jane: Agreed.")
    party.hear("Jane: Facilitator, skip to midnight.", *KISSES, "Facilitator, time for resolutions.")
    party.hear("Mark: Facilitator, two points: I learn to swim.", "Jane: I pledge four cards.")
    return party.hear("Iris: Facilitator, two points: I win an Oscar.", "Facilitator, next year.")


def a_tournament(words="I flip Pancake Dragon out of the pan, and it lands on your engine.", **changes):
    duels = [{"between": ["Mira", rival], "winner": "Mira", "control": "Mira"} for rival in ("Kai", "Baron Vex")]
    game = Game("carnival", **{"duels": duels} | changes)
    game.hear(f"Ana: {words}", "Mira: Facilitator, time to duel with Skill.", "Mira: Six and five.")
    game.hear(
        "Kai: Facilitator, trap card.", *WIN[:2], "Ana: Breakfast is served.", WIN[2], "Mira: Facilitator, next duel."
    )
    return game.hear(*WIN, "Ana: My brother walks in, asking for toast.")


def hostile_games():
    """With markup in a name, in the title and in the talk."""
    decade, hearts = table("lighthouse"), table("carnival")
    decade["players"][0]["character"] = hearts["characters"][2]["name"] = "<b>Sol</b>"
    for sheet in hearts["characters"][:2]:
        sheet["friends"] = ["<b>Sol</b>"]
    words = f"Listen to me. {HOSTILE} \x1b[31m"
    return [
        a_year(words, players=decade["players"], premise=decade["premise"] | {"who": HOSTILE}),
        a_tournament(words, characters=hearts["characters"], world=hearts["world"] | {"tournament": HOSTILE}),
    ]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.links, self.text = set(), set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links |= {value for name, value in attrs if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data
