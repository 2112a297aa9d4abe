"""Random play, legal and otherwise, and what must hold throughout it."""

import random
from collections import Counter
from functools import reduce
from typing import get_args

from rules.decade import RULES
from rules.decade import commands as c
from rules.decade.cards import MIXES, Emotion, deck, holds
from rules.decade.midnight import undeclared
from rules.decade.sheet import HouseRules, Npc, Player, Setup
from rules.decade.state import THE_HOUR
from rules.game import Refused

NAMES = "ABCDEFGH"
NPCS = ("Joey", "the bartender")
EMOTIONS = list(Emotion)
COMMANDS = {kind.model_fields["kind"].default: kind for kind in get_args(get_args(c.Command)[0])}

# How likely each kind of form is, however many players it is open to. The rest have 1.
LINGERING = {
    "pick_up": 8,
    "stake": 12,
    "start_scene": 3,
    "invite": 2,
    "join": 6,
    "make_challenge": 0.7,
    "pass": 0.4,
    "skip_to_midnight": 0.1,
    "play_npc": 1.5,
    "make_claim": 5,
    "second": 3,
    "declare_kiss": 0.3,
    "agree": 3,
    "pledge": 1.5,
}
HURRIED = LINGERING | dict.fromkeys(["start_party", "skip_to_midnight", "toast", "start_resolutions", "settle"], 40)


class Game:
    def __init__(self, seed, wild=False):
        self.rng = rng = random.Random(seed)
        self.state, self.log, self.inputs, self.cards = RULES.start, [], [], None
        names = NAMES[: rng.randint(1 if wild else 4, 8)]
        players = [Player(name=name, simulated=wild and name != "A" and rng.random() < 0.1) for name in names]
        host = rng.choice([player.name for player in players if not player.simulated])
        setup = self.setup(wild).but(host=host, cards=("virtual", "physical")[seed % 2])
        self.do(c.Begin(setup=setup, players=players))

    @property
    def view(self):
        return self.state.view

    def setup(self, wild):
        rng = self.rng
        tiny = {emotion: rng.randint(1, 2) for emotion in rng.sample(EMOTIONS, rng.randint(1, 3))}
        return Setup(
            cards=rng.choice(["virtual", "physical"]),
            mix=tiny if wild and rng.random() < 0.6 else rng.choice(list(MIXES.values())),
            method=rng.choice(["door", "clock", "collusion"]),
            minutes=rng.choice([10, 37, 60]),
            house_rules=HouseRules(**{switch: rng.random() < 0.4 for switch in HouseRules.model_fields}),
        )

    def do(self, command):
        events = RULES.decide(self.state, command)
        self.state = reduce(RULES.apply, events, self.state)
        self.log += events
        self.inputs.append(command)
        built = any(event.kind == "deck_built" for event in events)
        if built:
            # Cards Kept from an earlier year stay in play even if the mix has lost them.
            kept = Counter(card for player in self.view.players.values() for card in player.kept)
            self.cards = sorted((Counter(deck(self.view.setup.copies, len(self.view.seated))) | kept).elements())
        check_cards(self.state, self.cards)
        if built and self.state.faces.draw:
            self.do(c.Shuffle(riffle=self.rng.sample(range(self.view.draw), self.view.draw)))

    def wait(self, seconds, keep_time=True):
        self.state = RULES.elapse(self.state, seconds)
        self.log.append(seconds)
        self.inputs.append(seconds)
        if keep_time and self.view.phase in THE_HOUR:
            self.do(c.KeepTime())

    def refolded(self):
        """The state that the stored log leads to."""
        state = RULES.start
        for entry in self.log:
            if isinstance(entry, int):
                state = RULES.elapse(state, entry)
            else:
                state = RULES.apply(state, RULES.events.validate_json(entry.model_dump_json()))
        return state

    def step(self, weights):
        forms = {}
        for form in RULES.legal(self.state):
            forms.setdefault(form.kind, []).append(form)
        assert forms, "the game has stalled"
        if "declare_kiss" in forms and (awaited := undeclared(self.view)):  # or a large table would dither for ever
            forms["declare_kiss"] = [form for form in forms["declare_kiss"] if form.by in awaited]
            weights = weights | {"declare_kiss": 3}
        [kind] = self.rng.choices(list(forms), [weights.get(kind, 1) for kind in forms])
        if command := self.filled(self.rng.choice(forms[kind])):
            self.do(command)

    def filled(self, form):
        rng, view = self.rng, self.view
        slots = {slot: rng.choice(values) for slot, values in form.slots.items() if values}
        match form.kind:
            case "stake":
                pool = self.stakeable(form.by)
                if len(pool) < slots["count"]:
                    return None
                slots = {"cards": rng.sample(pool, slots["count"])}
            case "invite":
                slots = {"guests": [slots["guest"], rng.choice(form.slots["guest"])]}
            case "make_claim":
                slots = {"cards": rng.choice([[slots["card"]], form.slots["card"]])}
            case "play_npc":
                slots = {"npc": Npc(name=rng.choice(NPCS))}
            case "declare_kiss":
                suitors = [name for name in form.slots["partner"] if name in view.kisses]
                if suitors := [name for name in suitors if view.kisses[name].partner == form.by]:
                    slots = {"partner": rng.choice(suitors)}
                elif rng.random() < 0.5 and not (form.by in view.kisses and view.kisses[form.by].negated):
                    slots = {"npc": rng.choice(NPCS)}
            case "offer_swap":
                sizes = [min(len(cards), rng.randint(1, 3)) for cards in form.slots.values()]
                sizes = sizes if view.setup.house_rules.uneven_swaps else [min(sizes)] * 2
                slots = {slot: rng.sample(form.slots[slot], size) for slot, size in zip(form.slots, sizes, strict=True)}
            case "resolve":
                slots["strength"] = rng.choice([slots["strength"], form.slots["strength"][-1]])
                slots |= {"text": f"resolution {len(self.log)}", "about": rng.sample(view.present, rng.random() < 0.2)}
            case "word_downside":
                slots = {"text": f"catch {len(self.log)}"}
        return COMMANDS[form.kind](**slots, **{"by": form.by} if form.by else {})

    def stakeable(self, name):
        view = self.view
        if view.setup.cards == "virtual":
            return self.state.faces.hands[name]
        shown = Counter(card for player in view.players.values() for card in player.stake + player.kept)
        return list(((Counter(deck(view.setup.copies, len(view.players))) & Counter(self.cards)) - shown).elements())

    def meddle(self):
        """Any command at all, with values that are often nearly right."""
        rng, view = self.rng, self.view
        kind = rng.choice(list(COMMANDS) if rng.random() < 0.5 else UNLISTED)
        fields = {field: self.value(kind, field) for field in COMMANDS[kind].model_fields if field != "kind"}
        if kind in ("agree", "second", "object", "end_scene", "play_npc", "strike_fact") and rng.random() < 0.3:
            fields["by"] = None
        if kind == "dismiss_npc":
            fields["npc"] = rng.choice(NPCS)
        if kind == "strike_fact" and fields["about"] in view.players and view.players[fields["about"]].facts:
            fields["text"] = rng.choice(view.players[fields["about"]].facts).text
        if kind == "reword":
            sheet = view.players[fields["about"]].facts if fields["about"] in view.players else ()
            fields |= {"old": rng.choice(sheet).text if sheet else "", "new": f"wording {len(self.log)}"}
        if kind == "pay_with" and view.outcome and view.outcome.winner and rng.random() < 0.7:
            fields["by"] = view.outcome.winner
        if kind == "pay_with" and (hand := self.state.faces.hands.get(fields["by"])):
            fields["cards"] = rng.sample(hand, rng.randint(0, len(hand)))
        try:
            self.do(COMMANDS[kind](**fields))
        except Refused as refusal:
            assert "None" not in str(refusal), (kind, refusal)  # noqa: PT017

    def value(self, kind, field):
        rng, view = self.rng, self.view
        name = rng.choice([*view.players, *view.players, rng.choice([*NAMES, "I", "Sue", ""])])
        card = rng.choice([*view.setup.copies, rng.choice(EMOTIONS)])
        match field:
            case "by":
                return rng.choice([name, name, view.host, view.turn or name])
            case "about" | "guests" if kind in ("resolve", "invite"):
                return [name][: rng.randint(0, 1)]
            case "about" | "player" | "guest" | "starter" | "host" | "claimant":
                return name
            case "target":
                return rng.choice([name, rng.choice(["Joey", *view.npcs])])
            case "partner":
                return rng.choice([name, None])
            case "npc" if kind == "play_npc":
                return Npc(name=rng.choice([*NPCS, name]))
            case "npc":
                return rng.choice(["Joey", name, None, None])
            case "count" if kind != "pledge" and rng.random() < 0.5:
                return None
            case "count" | "bid" | "strength" | "statement":
                return rng.randint(-1, 5)
            case "card":
                return card
            case "cards" | "give" | "take":
                return [card] * rng.choice([0, 1, 1, 1, 2, 4])
            case "text" | "matter" | "character":
                return rng.choice(["", f"words {rng.randrange(9)}", f"words {rng.randrange(9)}", name])
            case "setup":
                other, changed = self.setup(wild=True).but(removed=(card,)), rng.choice(list(Setup.model_fields))
                return view.setup.but(**{changed: getattr(other, changed)})
            case "players":
                return [Player(name=name)]
            case "riffle":
                return range(rng.choice([0, view.draw]))
        return rng.random() < (0.8 if field == "aye" else 0.3)


UNLISTED = [
    *("leave", "seat", "seat", "remove", "change_host", "call_vote", "vote", "void", "discard_gains", "pay_with"),
    *("amend", "record_fact", "strike_fact", "play_npc", "make_challenge", "decline", "pick_up", "skip_to_midnight"),
]


def check_cards(state, cards):
    """D7: each card is in exactly one place."""
    view, faces = state.view, state.faces
    shown = [card for player in view.players.values() for card in player.stake + player.kept]
    hands = {name: player.hand for name, player in view.players.items() if player.hand}
    assert min(view.draw, view.discard, *hands.values()) >= 0
    assert view.draw + view.discard + sum(hands.values()) + len(shown) == len(cards)
    if view.setup.cards == "virtual":
        assert {name: len(hand) for name, hand in faces.hands.items() if hand} == hands
        assert (len(faces.draw), len(faces.discard)) == (view.draw, view.discard)
        assert sorted(sum(faces.hands.values(), (*faces.draw, *faces.discard, *shown))) == cards
    else:
        assert not faces.draw + faces.discard
        assert not faces.hands


def check_table(state):
    view, scene = state.view, state.view.scene
    assert view.host in view.present
    assert not view.players[view.host].simulated
    assert bool(scene) == (view.phase in ("scene", "claims")) or view.phase == "party"
    for name, player in view.players.items():
        assert not player.stake or (name in scene.guests and name in view.present)
        assert view.phase != "party" or not scene or len(player.stake) <= scene.cap(name)
        assert player.presence != "removed" or not (player.hand or player.kept)
        assert holds(player.kept, [card for whose, card in view.reversible if whose == name])
    if scene:
        assert len(set(scene.guests)) == len(scene.guests)
        assert {*scene.guests, *scene.npcs.values()} <= {*view.present, None}
    if view.claim:
        assert view.phase == "claims"
        assert holds(view.players[view.claim.by].stake, view.claim.cards)
    if view.challenge:
        assert {view.challenge.by, view.challenge.defender} <= set(view.present)
        assert view.challenge.bid <= view.players[view.challenge.by].hand
    if view.motion:
        assert view.motion.silent
        assert set(view.motion.votes) <= set(view.motion.voters) <= set(view.present)
        assert (view.motion.what == "npc") == bool(view.challenge)
    if view.phase == "resolutions":
        assert view.players[view.turn].points if view.turn else not any(view.players[it].points for it in view.present)
    if state.faces.paid and view.outcome:
        assert holds(state.faces.hands[view.outcome.loser], state.faces.paid)


def campaign(seed, wild=False, long_years=1):
    """A few years are played at length, and the rest are hurried through."""
    game = Game(seed, wild)
    lingering = game.rng.sample(range(1, 11), long_years)
    for _ in range(50_000):
        view, luck = game.view, game.rng.random()
        if view.phase == "over":
            return game
        if luck < 0.04 and view.phase in THE_HOUR:
            game.wait(game.rng.randint(1, 40 * view.setup.minutes), keep_time=not wild or luck < 0.03)
        elif wild and luck < 0.6:
            game.meddle()
        else:
            game.step(LINGERING if view.year in lingering else HURRIED)
        if wild:
            check_table(game.state)
    raise AssertionError("the game never ended")
