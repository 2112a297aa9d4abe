"""What may be done now to move play on, from the public view alone. Facts and settings are always open."""

from collections.abc import Iterator

from rules.decade import claims, midnight, resolutions
from rules.decade.scene import forming
from rules.decade.sheet import FEWEST_FACTS, MOST_FACTS
from rules.decade.state import LAST_SCENE, Challenge, Scene, State, View
from rules.game import Form


def legal(state: State) -> list[Form]:
    return forms(state.view)


def forms(view: View) -> list[Form]:
    votes = [Form("vote", name, {"aye": (True, False)}) for name in view.motion.silent] if view.motion else []
    if view.challenge:
        return votes or list(_answers(view, view.challenge))
    phases = {
        "arrival": _arrival,
        "party": _party,
        "scene": _scene,
        "claims": _claims,
        "midnight": _midnight,
        "resolutions": _resolutions,
    }
    return [*votes, *phases[view.phase](view), *_objections(view)] if view.phase in phases else []


def _answers(view: View, challenge: Challenge) -> Iterator[Form]:
    name = str(challenge.defender)
    yield Form("yield", name)
    if challenge.npc:
        yield Form("oppose", name)
    elif bids := range(challenge.bid + 1, view.players[name].hand + 1):
        yield Form("counter", name, {"bid": bids})


def _pick_ups(view: View) -> Iterator[Form]:
    for name in view.at_the_door:
        yield Form("pick_up", name, {"count": range(FEWEST_FACTS, MOST_FACTS + 1)})


def _arrival(view: View) -> Iterator[Form]:
    yield from [Form("open_doors", view.host)] if view.socialising else _pick_ups(view)
    yield Form("start_party", view.host, {"starter": view.present})


def _party(view: View) -> Iterator[Form]:
    if view.minute < LAST_SCENE:
        yield from _setting_up(view, forming(view))
    yield from _pick_ups(view)
    yield from _challenges(view, view.present)
    yield Form("skip_to_midnight", view.host)


def _setting_up(view: View, scene: Scene) -> Iterator[Form]:
    for name in scene.guests:
        player = view.players[name]
        if room := min(scene.cap(name) - len(player.stake), player.hand):
            yield Form("stake", name, {"count": range(1, room + 1)})
    for name in scene.undecided:
        yield from (Form("join", name), Form("decline", name))
    if others := [name for name in view.present if name not in scene.guests]:
        yield Form("invite", scene.starter, {"guest": others})
        if not scene.added:
            yield Form("add_guest", view.host, {"guest": others})
    if view.players[scene.starter].stake or view.stakeless:
        yield Form("start_scene", scene.starter)
    yield Form("pass", scene.starter)


def _scene(view: View) -> Iterator[Form]:
    scene = view.scene
    assert scene
    yield from (Form("end_scene", name) for name in scene.guests if name in view.present)
    outside = [name for name in view.present if name not in scene.guests]
    if view.host in outside and view.seconds >= scene.ends:
        yield Form("end_scene", view.host)
    for name in outside:
        if name not in scene.invited or view.setup.house_rules.decliners_play_npcs:
            yield Form("play_npc", name)
    if outside:
        yield Form("add_guest", view.host, {"guest": outside})
    for name in view.present:
        if npcs := [npc for npc, player in scene.npcs.items() if player not in (name, *scene.guests)]:
            yield Form("make_challenge", name, {"target": npcs})
    yield from _challenges(view, [name for name in scene.guests if name in view.present])


def _challenges(view: View, targets: list[str]) -> Iterator[Form]:
    for name in view.present:
        bids, others = range(1, view.players[name].hand + 1), [target for target in targets if target != name]
        if bids and others and not view.toasted:
            yield Form("make_challenge", name, {"target": others, "bid": bids})


def _claims(view: View) -> Iterator[Form]:
    for name in claims.claimants(view):
        cards = claims.unclaimed(view, name)
        yield from (Form("make_claim", name, {"card": cards}), Form("discard", name, {"card": cards}))
    if view.claim:
        yield from (Form("agree", name) for name in view.present if name != view.claim.by)


def _objections(view: View) -> Iterator[Form]:
    for claimant, card in claims.contestable(view):
        slots = {"claimant": (claimant,), "card": (card,)}
        yield from (Form("object", name, slots) for name in claims.judges(view, but=claimant))
    if objection := view.objection:
        yield from (
            Form("second", name) for name in claims.judges(view, but=objection.claimant) if name != objection.by
        )


def _midnight(view: View) -> Iterator[Form]:
    free = [name for name in view.present if midnight.may_declare(view, name)]
    for name in free:
        yield Form("declare_kiss", name, {"partner": [None, *(other for other in free if other != name)]})
    for name in midnight.lonely(view):
        yield Form("discard", name, {"card": view.players[name].kept})
    for name in view.present:
        their_turn = not view.swap or name in (view.swap.by, view.swap.partner)
        if their_turn and (partner := midnight.partner_of(view, name)):
            give, take = view.players[name].kept, view.players[partner].kept
            if (give or take) if view.setup.house_rules.uneven_swaps else (give and take):
                yield Form("offer_swap", name, {"give": give, "take": take})
    if view.swap:
        yield from (Form("agree", view.swap.partner), Form("refuse", view.swap.partner))
    open_kisses = [name for name, kiss in view.kisses.items() if kiss.npc and not kiss.challenged]
    yield from _challenges(view, [name for name in open_kisses if name in view.present])
    if not midnight.undeclared(view) and not (view.toasted and midnight.lonely(view)):
        yield Form("start_resolutions" if view.toasted else "toast")


def _resolutions(view: View) -> Iterator[Form]:
    if resolution := view.resolution:
        for name in resolution.consents:
            yield from (Form("agree", name), Form("refuse", name))
        for name in view.present:
            if name != resolution.player and view.players[name].hand:
                yield Form("pledge", name, {"count": range(view.players[name].hand + 1)})
        if not resolution.consents:
            yield Form("settle")
    elif view.turn:
        yield Form("resolve", view.turn, {"strength": range(1, view.players[view.turn].points + 1)})
    else:
        yield Form("next_year")
    worders = {view.resolutions[at].worder for at in resolutions.unworded(view)}
    yield from (Form("word_downside", name) for name in view.present if name in worders)
