"""Who is at the table, who is Host, and what the table votes on (D3 to D5, D33, D34, DR31 to DR34, DR41)."""

from rules.decade import arrival, challenge, claims, scene
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.sheet import Npc, Player
from rules.decade.state import Motion
from rules.game import Refused


def seat(ruling: Ruling, command: c.Seat) -> None:
    view, player = ruling.view, ruling.view.players.get(command.player)
    if player and player.presence == "present":
        raise Refused(f"{player.name} is here already.", Reason.DONE)
    if player:
        ruling.emit(e.PresenceChanged(player=player.name, presence="present"))
    else:
        ruling.emit(e.Seated(player=Player(name=command.player)))
    arrival.check_players(ruling.view.players.values())
    if arrival.undealt(view) and len(ruling.view.seated) != len(view.seated):
        arrival.build_deck(ruling)


def leave(ruling: Ruling, command: c.Leave) -> None:
    """DR32: the Stake is lost, and everything else waits for them."""
    name = ruling.guest(command.player).name
    if name == ruling.view.host:
        raise Refused(
            'The party needs a Host. First say who takes over, as in "Facilitator, make Sam the Host".',
            Reason.NEEDS_HOST,
        )
    _step_away(ruling, name)


def _step_away(ruling: Ruling, name: str) -> None:
    scene.drop_challenge(ruling, name)
    view = ruling.view
    if view.motion:
        voters = tuple(voter for voter in view.motion.voters if voter != name)
        votes = {voter: aye for voter, aye in view.motion.votes.items() if voter != name}
        _count(ruling, view.motion.but(voters=voters, votes=votes))
    if view.claim and view.claim.by == name:
        claims.keep(ruling)
    if view.swap and name in (view.swap.by, view.swap.partner):
        ruling.emit(e.SwapChanged(swap=None))
    ruling.emit(e.PresenceChanged(player=name, presence="away"))
    scene.drop_out(ruling, name, to="discard")


def remove(ruling: Ruling, command: c.Remove) -> None:
    view = ruling.view
    ruling.host_only(command.by, "propose removing a player")
    if command.player not in view.seated or command.player == view.host:
        raise Refused("The Host can propose removing any of the other players.", Reason.YOUR_OWN)
    voters = view.voters(but=command.player)
    _count(ruling, Motion(what="remove", subject=command.player, voters=voters, votes={view.host: True}))


def change_host(ruling: Ruling, command: c.ChangeHost) -> None:
    view, player = ruling.view, ruling.guest(command.host)
    if player.simulated or player.name == view.host:  # DR20
        raise Refused(
            f"{view.host} is the Host, and only another person at the table can take over.", Reason.NEEDS_HOST
        )
    if command.by == view.host or view.phase == "arrival":  # D3, D5
        ruling.emit(e.SetUp(setup=view.setup.but(host=player.name)))
    else:
        voters = view.voters(but=view.host)
        if command.by not in voters:
            raise Refused(f"{command.by} has no vote on this.", Reason.NO_VOTE)
        _count(ruling, Motion(what="depose", subject=player.name, voters=voters, votes={command.by: True}))


def call_vote(ruling: Ruling, command: c.CallVote) -> None:
    _count(ruling, Motion(what="dispute", subject=command.matter, voters=ruling.view.voters()))


def vote(ruling: Ruling, command: c.Vote) -> None:
    if not (motion := ruling.view.motion):
        raise Refused("There's nothing to vote on.", Reason.NOT_OPEN)
    if command.by not in motion.voters:
        raise Refused(f"{command.by} has no vote on this.", Reason.NO_VOTE)
    _count(ruling, motion.but(votes=motion.votes | {command.by: command.aye}))


def _count(ruling: Ruling, motion: Motion) -> None:
    view, carried = ruling.view, _carried(motion, ruling.view.host)
    if carried is None:
        ruling.emit(e.MotionChanged(motion=motion))
        return
    ruling.emit(e.MotionDecided(motion=motion, carried=carried))
    if motion.what == "npc":
        challenge.settle(ruling, upheld=carried)
    elif motion.what == "depose" and carried:
        ruling.emit(e.SetUp(setup=view.setup.but(host=motion.subject)))
    elif motion.what == "remove" and carried:
        _evict(ruling, motion.subject)


def _carried(motion: Motion, host: str) -> bool | None:
    ayes, voters = sum(motion.votes.values()), len(motion.voters)
    noes = len(motion.votes) - ayes
    if motion.what == "remove":  # DR33
        return False if noes else True if ayes == voters else None
    if 2 * max(ayes, noes) > voters:
        return ayes > noes
    if motion.what == "depose":  # DR34: it takes a majority, so half against is enough to stop it.
        return False if 2 * noes == voters else None
    return None if motion.silent else motion.votes.get(host, False)  # DR41


def _evict(ruling: Ruling, name: str) -> None:
    _step_away(ruling, name)
    player = ruling.view.players[name]
    for _, card in [each for each in ruling.view.reversible if each[0] == name]:
        ruling.emit(e.ClaimLost(claimant=name, card=card, why="reversed"))
    ruling.pay(name, e.DISCARD, player.hand)
    ruling.move(("kept", name), e.DISCARD, player.kept)
    about = "; ".join(fact.text for fact in player.facts[-3:])
    ruling.emit(e.PresenceChanged(player=name, presence="removed"), e.NpcMet(npc=Npc(name=player.called, about=about)))
    if arrival.undealt(ruling.view):
        arrival.build_deck(ruling)
