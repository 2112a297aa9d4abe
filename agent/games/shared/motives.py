"""What an NPC wants and what it hides. The table's own come first, and the rest are dealt for the whole game."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.games.shared.npc_speech import Values, worded
from agent.language.speech_acts import Act
from agent.language.topics import mentions, might_mention
from agent.llm import quotation
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line

_A_MOTIVE = 45  # tokens


@dataclass(frozen=True)
class Motives:
    want: str = ""  # "to buy back the farm"
    secret: str = ""  # "you were never invited"
    hint: str = ""  # a written line that hints at it

    def cue(self, act: Act) -> str:
        """A small model is told only when it is asked, or it would blurt them out at every turn."""
        return self._want if act in ("motive", "deal") else self._secret if act == "prying" else ""

    def standing(self, tx: PublicTransaction) -> str:
        """For a system prompt."""
        return f" {self._want} {self._secret}" if tx.setting.profile.capable else ""

    @property
    def _want(self) -> str:
        return self.want and worded("want", want=quotation.name(self.want, _A_MOTIVE).rstrip("."))

    @property
    def _secret(self) -> str:
        return self.secret and worded("secret", secret=quotation.name(self.secret, _A_MOTIVE).rstrip("."))


def motives_of(
    tx: PublicTransaction, name: str, wants: Sequence[str], secrets: Sequence[Sequence[str]], own: Motives | None = None
) -> Motives:
    """`secrets` come with their hints."""
    own, rng = own or Motives(), tx.chance("motives", name.casefold())
    wants, secrets = rng.sample(wants, len(wants)), rng.sample(secrets, len(secrets))
    want = next((each for each in wants if not might_mention(each, tx.avoid)), "")
    secret, hint = next((each for each in secrets if not might_mention(" ".join(each), tx.avoid)), ("", ""))
    if own.want and not mentions(own.want, tx.avoid):
        want = own.want
    if own.secret and not mentions(own.secret, tx.avoid):
        secret, hint = own.secret, ""
    return Motives(want, secret, hint)


def written_reply(tx: PublicTransaction, table: str, act: Act, name: str, motives: Motives, values: Values) -> Line:
    """A line that answers anything of that kind: from the game's own `table` if it has one, or else anyone's."""
    want = motives.want if motives.want.startswith("to ") and "you" not in motives.want.split() else ""
    occasions = (f"{table}.{act}", f"replies.{act}", "replies.statement")
    occasion = next(each for each in occasions if each in tx.setting.script)
    return tx.fiction(occasion, name, **values | {"me": name, "want": want, "hint": motives.hint})
