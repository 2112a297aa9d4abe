"""Games of Decade at the moments that tests start from."""

from tests.playing import Game, table

NAMES = ("Jane", "Mark", "Linda", "Raoul", "Iris")
SCENE = (
    "Mark: I stake Envy.",
    "Mark: I invite Iris.",
    "Iris: I join.",
    "Mark: I stake Fear.",
    "Iris: I stake Anger and Love.",
)
KISSES = (
    "Mark: I kiss Iris.",
    "Iris: I kiss Mark.",
    "Jane: I kiss nobody.",
    "Linda: I kiss nobody.",
    "Raoul: I kiss nobody.",
)


class Party(Game):
    def __init__(self, name="lighthouse", **changes):
        super().__init__(name, **changes)

    def player(self, name):
        return self.state["players"][name]

    def hands(self, *names):
        return [self.player(name)["hand"] for name in names]

    def started(self):
        return self.hear("We all pick up our cards.", "Jane: Facilitator, start the party with Mark.")

    def in_scene(self):
        return self.started().hear(*SCENE, "Mark: Facilitator, start the scene.")

    def at_claims(self):
        return self.in_scene().hear("Mark: End scene.")

    def at_midnight(self):
        """Mark has Kept Envy and Fear, and Iris Anger and Love."""
        claims = ("Mark: I claim them all.", "Iris: I claim them all.", "Jane: Agreed.")
        return self.at_claims().hear(*claims, "Jane: Facilitator, skip to midnight.")

    def at_resolutions(self):
        return self.at_midnight().hear(*KISSES, "Facilitator, time for resolutions.")

    def through_an_empty_year(self):
        self.hear(
            *(f"{name}: I pick up three cards." for name in NAMES), "Jane: Facilitator, start the party with Jane."
        )
        return self.hear("Jane: Facilitator, skip to midnight.", *KISSES, "Facilitator, next year.")


def newcomers(*names, **changes):
    """Virtual cards, and empty sheets."""
    contents = table("lighthouse", cards="virtual", players=[{"name": name} for name in names or NAMES[:4]])
    return Party(None, **contents | changes)
