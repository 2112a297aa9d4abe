"""New Year's Resolutions, and the end of a year (D41 to D46)."""

from rules.decade import arrival, midnight
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import counted, named
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.sheet import Fact
from rules.decade.state import Resolution, Result, View
from rules.game import Refused, listed


def leaders(view: View) -> list[str]:
    """The top scorers, going left from the Host (DR26)."""
    best = max(view.players[name].points for name in view.present)
    return [name for name in view.going_left(view.host) if best and view.players[name].points == best]


def start(ruling: Ruling, _: c.StartResolutions) -> None:
    view = ruling.view
    if not view.toasted or midnight.undeclared(view):
        raise Refused("Resolutions come after the kisses and the toast.", Reason.PHASE)
    if owing := midnight.lonely(view):
        raise Refused(
            f"First {owing[0]} discards one Kept card, out of {named(view.players[owing[0]].kept)}.", Reason.WAITING
        )
    ruling.emit(e.ResolutionsBegan(), e.TurnPassed(to=next(iter(leaders(view)), None)))


def choose_first(ruling: Ruling, command: c.ChooseFirst) -> None:
    view = ruling.view
    ruling.host_only(command.by, "break a tie")
    if view.resolution or view.this_years_resolutions or command.player not in leaders(view):
        raise Refused(
            "The Host chooses only among those tied for the top score, before the first Resolution.", Reason.NOT_TIED
        )
    ruling.emit(e.TurnPassed(to=command.player))


def next_to_resolve(view: View, after: str, spending: int = 0) -> str | None:
    """D42: those without points are skipped."""
    return next(
        (name for name in view.going_left(after) if view.players[name].points > spending * (name == after)), None
    )


def resolve(ruling: Ruling, command: c.Resolve) -> None:
    earlier = ruling.view.resolution
    if earlier and command.by == next_to_resolve(ruling.view, earlier.player, earlier.strength):
        settle(ruling, c.Settle())  # Play has moved on.
    view, player = ruling.view, ruling.guest(command.by)
    if view.resolution:
        raise Refused(
            f'{view.resolution.player}\'s Resolution is still open. Pledge, or say "Facilitator, settle it".',
            Reason.WAITING,
        )
    if player.name != view.turn:
        raise Refused(f"It's {view.turn}'s turn." if view.turn else "Every point has been spent.", Reason.NOT_YOURS)
    if not 1 <= command.strength <= player.points:  # DR29
        raise Refused(
            f"{player.name} has {counted(player.points, 'point')}, and a Resolution takes at least one.",
            Reason.BAD_COUNT,
        )
    arrival.check_words(command.text, "Resolution")
    if away := [name for name in view.seated if name in command.about and name not in view.present]:  # DR39
        raise Refused(f"{away[0]} is away and can't agree to that, so leave their character out of it.", Reason.AWAY)
    consents = tuple(name for name in view.present if name in command.about and name != player.name)
    made = Resolution(player=player.name, year=view.year, strength=command.strength, text=command.text)
    ruling.emit(e.ResolutionChanged(resolution=made.but(consents=consents)))


def _open(view: View) -> Resolution:
    if not view.resolution:
        raise Refused(
            f"No Resolution is open. It's {view.turn}'s turn." if view.turn else "No Resolution is open.",
            Reason.NOT_OPEN,
        )
    return view.resolution


def consent(ruling: Ruling, by: str | None, *, given: bool) -> None:
    """DR39. Without it the Resolution is withdrawn, and costs nothing."""
    resolution = _open(ruling.view)
    if not resolution.consents:
        raise Refused(
            'This Resolution needs no consent. Pledge cards against it, or say "Facilitator, settle it".',
            Reason.NOT_OPEN,
        )
    if (by := by or resolution.consents[0]) not in resolution.consents:
        raise Refused(f"It's for {listed(resolution.consents)} to answer.", Reason.NOT_YOURS)
    rest = tuple(name for name in resolution.consents if name != by)
    ruling.emit(e.ResolutionChanged(resolution=resolution.but(consents=rest) if given else None))


def pledge(ruling: Ruling, command: c.Pledge) -> None:
    resolution, player = _open(ruling.view), ruling.guest(command.by)
    if player.name == resolution.player:  # DR28
        raise Refused("It's your own Resolution, so you can neither pledge against it nor defend it.", Reason.YOUR_OWN)
    if not 0 <= command.count <= player.hand:
        raise Refused(f"{player.name} has {counted(player.hand)} in hand.", Reason.FEW_CARDS)
    pledges = {name: count for name, count in (resolution.pledges | {player.name: command.count}).items() if count}
    passed = tuple(name for name in dict.fromkeys((*resolution.passed, player.name)) if name not in pledges)
    ruling.emit(e.ResolutionChanged(resolution=resolution.but(pledges=pledges, passed=passed)))


def settle(ruling: Ruling, _: c.Settle) -> None:
    """D44, DR27: exactly the Strength is spent, or exactly double, and the earliest pledges go first."""
    view, resolution = ruling.view, _open(ruling.view)
    if waiting := resolution.consents:
        raise Refused(
            f'It\'s about another Guest, so it needs "agreed" or "I refuse" from {listed(waiting)}.', Reason.WAITING
        )
    pledges = {name: min(count, view.players[name].hand) for name, count in resolution.pledges.items()}
    pledges = {name: count for name, count in pledges.items() if name in view.present}
    times = min(2, sum(pledges.values()) // resolution.strength)
    due, spent = times * resolution.strength, {}
    for name, count in pledges.items():
        if share := min(count, due):
            ruling.pay(name, e.DISCARD, share)
            spent[name], due = share, due - share
    results: tuple[Result, ...] = ("stands", "downside", "negated")
    result = results[times]
    ruling.emit(e.ResolutionSettled(resolution=resolution.but(pledges=spent, result=result, consents=())))
    if result != "negated":  # DR42
        _write_down(ruling, resolution.player, resolution.text)
    ruling.emit(e.TurnPassed(to=next_to_resolve(ruling.view, resolution.player)))


def unworded(view: View) -> list[int]:
    """The numbers of this year's Resolutions whose downside nobody has put into words."""
    numbered = enumerate(view.resolutions)
    return [at for at, each in numbered if each.year == view.year and each.worder and not each.downside]


def word_downside(ruling: Ruling, command: c.WordDownside) -> None:
    view = ruling.view
    if not (numbers := unworded(view)):
        raise Refused("No Resolution is waiting for its catch.", Reason.NOT_OPEN)
    if not (theirs := [at for at in numbers if view.resolutions[at].worder == command.by]):
        raise Refused(
            f"{view.resolutions[numbers[-1]].worder} gave the most cards, and so words the catch.", Reason.NOT_YOURS
        )
    arrival.check_words(command.text, "catch")
    ruling.emit(e.DownsideWorded(number=theirs[-1], text=command.text))
    _write_down(ruling, view.resolutions[theirs[-1]].player, command.text)


def _write_down(ruling: Ruling, name: str, text: str) -> None:
    ruling.emit(e.FactRecorded(about=name, fact=Fact(text=text, year=ruling.view.year, source="resolution")))


def skip_if_unable(ruling: Ruling) -> None:
    """Whoever had the turn, or had yet to consent, may have left. Someone with points may be back."""
    view = ruling.view
    if view.resolution and not {view.resolution.player, *view.resolution.consents} <= set(view.present):
        ruling.emit(e.ResolutionChanged(resolution=None))
    if view.turn not in view.present and (to := next_to_resolve(view, view.turn or view.host)) != view.turn:
        ruling.emit(e.TurnPassed(to=to))


def next_year(ruling: Ruling, _: c.NextYear) -> None:
    if ruling.view.resolution:
        settle(ruling, c.Settle())
    view = ruling.view
    if view.turn:
        points = counted(view.players[view.turn].points, "point")
        raise Refused(f"{view.turn} still has {points}, and they all have to go on Resolutions.", Reason.POINTS_LEFT)
    if view.year == view.setup.years:
        ruling.emit(e.GameEnded())
    else:
        arrival.open_year(ruling, view.year + 1)
