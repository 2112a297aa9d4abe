"""Asks a language model whether an emotion was shown, yes or no, for the odds of its answer."""

from collections.abc import Sequence

from agent.games.decade.judge.findings import Case, Finding
from agent.games.decade.judge.speakers import Said
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from prompts import fill, load

_MOST_MOMENTS, _LONGEST_LINE = 2, 40  # and words
_LEAD_IN = 4  # lines
_WITHIN = 120.0


def lead_in(llm: LanguageModel) -> int:
    """A small model reads slowly, and takes another speaker's feeling for the claimant's."""
    return _LEAD_IN if llm.profile.capable else 0


def excerpt(case: Case, finding: Finding, before: int) -> list[Said]:
    """The best moments that no earlier card has taken, each with so many lines `before` it.

    Later lines are left out, so that the answer stands until there is a better moment.
    """
    taken, free = finding.moments[: case.card - 1], finding.moments[case.card - 1 :][:_MOST_MOMENTS]
    chosen: dict[int, Said] = {}
    for moment in free:
        fitting = (at for at, said in enumerate(case.scene) if moment in said.text)
        at = min(fitting, key=lambda at: case.scene[at].speaker != case.player)
        lines = {other: case.scene[other] for other in range(max(0, at - before), at)}
        lines = {other: said for other, said in lines.items() if not any(each in said.text for each in taken)}
        whole = case.scene[at].text
        cut = len(whole.split()) > _LONGEST_LINE or any(each in whole for each in taken)
        chosen = lines | {at: Said(case.player, moment if cut else whole)} | chosen
    return [chosen[at] for at in sorted(chosen)]


def question(case: Case, lines: Sequence[Said]) -> Prompt:
    book = load("decade/judging")["model"]
    scene = "\n".join(f"{said.speaker or 'Someone'}: {' '.join(said.text.split()[-_LONGEST_LINE:])}" for said in lines)
    values = {"scene": scene, "player": case.player, "question": book["questions"][case.emotion]}
    return Prompt(book["system"], fill(book["user"], values), max_tokens=1)


async def chance_shown(llm: LanguageModel, asked: Prompt) -> float:
    return await llm.chance_of_yes(asked, within=_WITHIN)
