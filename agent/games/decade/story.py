"""The shape of a campaign's story: its Scenes, who speaks in each, and what was Challenged."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from agent.games.decade import pronouns, who_acts, wording
from agent.games.decade.facts import name_in
from agent.games.shared.keepsake.book import sentence
from agent.games.shared.story.parts import OPEN, Dispute, Outline, Part, Voices
from agent.games.shared.story.story import Story
from agent.language.calling import nicknames
from agent.session.history import Views
from agent.session.transaction import PublicTransaction
from rules.decade.state import Challenge, View
from rules.game import listed


def story_of(tx: PublicTransaction) -> Story:
    return Story(tx.past, outline, tx.avoid, pronouns.used)


def asker(tx: PublicTransaction, view: View) -> str:
    """The speaker's character, if we know who is speaking."""
    name = who_acts.speaker(tx, view)
    return view.players[name].called if name else ""


def outline(views: Views) -> Outline:
    if not views:
        return Outline()
    now: View = views[-1][1]
    # A character may be named late, and goes by that name throughout.
    called = {name: player.called for name, player in now.players.items()}
    runs = [(playing, list(run)) for playing, run in groupby(views, key=lambda each: each[1].phase == "scene")]
    others = [[], *(run for _, run in runs), []]
    parts = [_scene(others[at], run, others[at + 2], called) for at, (playing, run) in enumerate(runs) if playing]
    names = {npc: npc for npc in now.npcs} | {said: called[name] for said, name in now.seats.items()}
    names = {said: called.get(name, name) for said, name in names.items()}
    roles = nicknames({name: npc.about for name, npc in now.npcs.items()})
    return Outline(parts, names, nicknames=roles, facts=partial(_facts, now))


def _set_up(before: Views) -> int | None:
    """Where the last Stake went down. The acting may have begun a line or two before we knew it."""
    changes = [next(run) for _, run in groupby(before, key=lambda each: each[1].scene)]
    return next((at + 1 for at, view in changes[-1:] if view.scene and view.phase == "party"), None)


def _scene(before: Views, during: Views, after: Views, called: dict[str, str]) -> Part:
    view: View = during[-1][1]
    scenes = [each.scene for _, each in during if each.scene]
    guests = [called[name] for name in dict.fromkeys(name for scene in scenes for name in scene.guests)]
    npcs: dict[str, int] = {}
    for at, each in during:
        npcs |= {npc: at for npc in (each.scene.npcs if each.scene else ()) if npc not in npcs}
    disputes = _disputes(during, [each for each in after if each[1].year == view.year], called)
    return Part(
        kind="scene",
        chapter=view.year,
        start=_set_up(before) or during[0][0],
        end=after[0][0] if after else OPEN,
        title=f"{listed(guests)}'s Scene" if guests else "a Scene",
        cast=(*guests, *npcs),
        voices=tuple((at, _voices(each, called)) for at, each in during),
        disputes=tuple(disputes),
        date=str(view.date),
        npcs=tuple(npcs.items()),
    )


def _voices(view: View, called: dict[str, str]) -> Voices:
    """An onlooker has none."""
    scene = view.scene
    parts = {player: npc for npc, player in scene.npcs.items() if player} if scene else {}
    parts |= {name: called[name] for name in (scene.guests if scene else ())}
    people = view.people
    unknown = parts.get(people[0], "") if len(people) == 1 else ""
    return {None: unknown} | {said: parts[name] for said, name in view.seats.items() if name in parts}


def _disputes(during: Views, after: Views, called: dict[str, str]) -> Iterator[Dispute]:
    """One that the Host has voided never was."""

    def dispute(challenge: Challenge, made: int, settled: int, upheld: bool) -> Dispute:
        defender = challenge.npc or called.get(challenge.defender or "", "")
        return Dispute(made, settled, called[challenge.by], defender, upheld, challenge.statement)

    first: View = during[0][1]
    found: dict[int, Dispute] = {}
    count, made = len(first.challenged), None
    for at, view in (*during, *after):
        if len(view.challenged) > count and view.outcome and (view.phase == "scene" or made):
            found[len(view.challenged)] = dispute(view.outcome.challenge, made or at, at, view.outcome.upheld)
        elif len(view.challenged) < count:
            found.pop(count, None)
        count, made = len(view.challenged), (made or at) if view.challenge and view.phase == "scene" else None
    yield from found.values()
    if made and (challenge := during[-1][1].challenge):
        yield dispute(challenge, made, OPEN, upheld=True)


def _facts(view: View) -> list[str]:
    facts = ((name, fact.text) for name, player in view.players.items() for fact in player.facts)
    return [sentence(wording.fact(view, name, text)) for name, text in facts if text and not name_in(text)]
