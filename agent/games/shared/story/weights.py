"""How much each sentence matters to the story, by a classifier that is fitted to prompts/moments.toml."""

from agent.games.shared.story.notes import WEIGHTS
from agent.language import meaning
from agent.language.classifier import chances, chances_by_words
from agent.language.move_spotter import Chances
from agent.language.reported_speech import said_in
from agent.session.history import Moment
from agent.session.transaction import PublicTransaction

EXAMPLES = "moments"
NO_STORY = ("table", "retraction")
_LASTING = ("secret", "news", "deed", "decision")
_MOST_SENTENCES = 12  # in a line that is weighed as it is heard


def weigh(tx: PublicTransaction) -> None:
    """As a line is heard, so that neither resuming nor the keepsake needs the model of meaning."""
    if meaning.embedder() and 0 < len(said := said_in(tx.narration)) <= _MOST_SENTENCES:
        WEIGHTS.put(tx.gist, tuple(_weight(chances(EXAMPLES, each)) for each in said))


def weighed(moment: Moment) -> list[tuple[str, str, float]]:
    """Each sentence, with its kind and the chance that it is worth remembering."""
    said, weights = said_in(moment.text), WEIGHTS.of(moment.gist)
    if len(weights) != len(said):
        weights = tuple(_weight(chances_by_words(EXAMPLES, each)) for each in said)
    return [(each, kind, weight / 100) for each, (kind, weight) in zip(said, weights, strict=True)]


def _weight(odds: Chances) -> tuple[str, int]:
    lasting, likeliest = sum(odds[kind] for kind in _LASTING), max(odds, key=odds.__getitem__)
    kind = max(_LASTING, key=odds.__getitem__) if lasting > odds[likeliest] else likeliest
    return kind, round(100 * lasting)
