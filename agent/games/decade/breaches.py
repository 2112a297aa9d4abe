"""What a model may not say in Decade. Dice and defeats are only conversation; cards, claims and Challenges are not."""

from agent.llm.breaches import AMOUNT, any_of
from agent.llm.guard import Breaches, Guard

_RULES = any_of(
    rf"{AMOUNT}\W+(?:\w+\W+)?(?:cards?|(?-i:Drive))\b",
    r"\b(?:draw|discard|stake|keep|bid)s? (?:an?|your|my|the) card",
    r"\bi (?:claim|yield|object|counter|challenge)\b",
    r"\b(?:kept pile|end (?:the )?scene|npcs?|role-?play\w*|in this game|(?<=\w )(?-i:Challenge))\b",
    r"\b(?:wins?|won|loses?|lost) (?:the|this|that) (?:challenge|scene)\b",
)


class PartyBreaches(Breaches):
    longest = 26

    def fault(self, sentence: str, guard: Guard) -> str | None:
        return "numbers" if _RULES.search(sentence) else None
