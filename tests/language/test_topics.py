"""What touches a topic, and which topics a sentence asks to avoid."""

import pytest

from agent.language import classifier, meaning
from agent.language.topic_requests import EXAMPLES, TAGGER, topics_in, wants_none
from agent.language.topics import has_words, mentions, might_mention
from agent.models.store import prepare
from benchmarks import topic_requests, topics

REQUESTS = {
    "Could we not have anything about wasps, if that's okay?": ["wasps"],
    "No clowns please, and can we steer clear of avalanches? My cousin was in one.": ["clowns", "avalanches"],
    "No rats please, and could we stay away from choking? My son nearly did.": ["rats", "choking"],
    "moths and cruelty to animals": ["moths", "cruelty to animals"],
    "My aunt is very ill, so please leave out hospitals.": ["hospitals"],
    "My niece is in a coma at the moment, and I really can't do motorbikes.": ["motorbikes"],
    "No wasps, and nothing about my dad's diabetes.": ["wasps", "my dad's diabetes"],
    "Oh, I'm so sorry, that's dreadful.": [],
    "Anyone for a biscuit?": [],
    "Nope, anything is okay.": [],
    "": [],
    "?!": [],
}


@pytest.fixture(scope="session")
def entailer():
    from agent.language.entailment import Entailer

    return Entailer(prepare("deberta-base"))


@pytest.mark.parametrize(
    ("topic", "line"),
    [
        ("pregnancy", "She is pregnant."),
        ("death", "Her uncle died."),
        ("death", "He is dead."),
        ("kidnapping", "The Baron kidnaps her."),
        ("choking", "He choked."),
        ("thieves", "Stop, thief!"),
        ("racism", "What a racist remark."),
        ("miscarriage", "She miscarried."),
        ("kidnapping", "Pay the kidnapper."),
        ("car crashes", "She crashed his car."),
        ("my mum's stroke", "He had two strokes."),
        ("quillets", "Mind the quillet."),
        ("rats", "We talked and talked " * 40 + "about a rat"),
    ],
)
def test_any_form_of_a_topic_is_found_without_a_model(topic, line):
    assert mentions(line, ("clowns", topic))


@pytest.mark.parametrize(
    ("topic", "line"),
    [
        ("death", "Roll the dice."),
        ("rats", "The rates rattle me."),
        ("harm to animals", "I walk the dog."),
        ("moths", "Ask my mother."),
        ("!", "!"),
    ],
)
def test_a_likeness_or_half_a_topic_is_not(topic, line):
    assert not mentions(line, (topic,))


def test_words_that_must_not_be_said_match_only_themselves():
    assert has_words("She hated it.", ["hate"])
    assert not has_words("She loathed it.", ["hate"])


@pytest.mark.parametrize(("sentence", "wanted"), REQUESTS.items())
def test_topics_are_taken_from_a_sentence_without_a_model(sentence, wanted):
    assert topics_in(sentence) == wanted


def test_having_no_topics_is_told_from_chatter():
    assert all(map(wants_none, ("Nothing from us.", "No, we're fine.")))
    assert not any(map(wants_none, ("Oh no, you poor thing.", "Who wants cake?")))


@pytest.mark.parametrize("name", [EXAMPLES, TAGGER])
def test_the_weights_were_fitted_to_these_examples(name):
    assert classifier.fitted(name)[1]["digest"] == topic_requests.digest()


def test_no_held_out_topic_was_tuned_on():
    tuned, held_out = ({topic for _, topic, _ in topics.cases(path)} for path in (topics.TUNING, topics.HELD_OUT))
    assert not tuned & held_out


@pytest.mark.real
def test_topics_are_taken_from_a_sentence_by_meaning(with_meaning):
    assert {sentence: topics_in(sentence) for sentence in REQUESTS} == REQUESTS
    assert topics_in("no " * 400) == []


@pytest.mark.real
def test_an_answer_from_before_a_model_loaded_is_not_kept(embedder):
    assert not mentions("She is expecting twins, due in June.", ("pregnancy",))
    meaning.use(embedder)
    assert mentions("She is expecting twins, due in June.", ("pregnancy",))


@pytest.mark.real
def test_the_quick_check_never_waits_for_the_slow_model(with_meaning):
    meaning.use_entailer(object())
    assert might_mention("A tarantula deck", ("clowns", "spiders"))
    assert not might_mention("A lighthouse deck", ("clowns", "spiders"))


@pytest.mark.real
def test_the_guard_keeps_its_accuracy(with_meaning, entailer):
    meaning.use_entailer(entailer)
    cases = topics.cases(topics.TUNING)[::3]
    for kinds, least, most in ((["breaches"], 0.95, 1), (["harmless", "look_alikes"], 0, 0.06)):
        stopped = [mentions(line, (topic,)) for line, topic, kind in cases if kind in kinds]
        assert least <= sum(stopped) / len(stopped) <= most
