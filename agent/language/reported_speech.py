"""One sentence of talk, retold for later: reported where that can't change its meaning, and quoted where it could."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from agent.language.cues import is_adverb, is_auxiliary, is_grammar, word_class
from agent.language.details import telling
from agent.language.disfluencies import unbroken
from agent.language.morphology import after_subject, is_past, third_person
from agent.language.pronouns import attributed, contracted_verb
from agent.language.words import sentences, texts

_LONGEST = 32  # words
_OPENERS = re.compile(
    r"^(?:(?:(?:oh|ah|well|okay|ok|right|look|listen|yeah|yes|no|fine|all right|alright|honestly|actually|anyway|god"
    r"|see|hey|oi|mate|ha|sorry|i mean|you know|you know what|the thing is|the truth is|truth is)[,.…:!]+"
    r"|and then|and|but|so|oh|because),? +)+",
    re.IGNORECASE,
)
# A clause that only announces the next. It goes if it has no telling word but these.
_ANNOUNCES = re.compile(
    r"(?!if\b)(?=[^,:]*\b(?:this|anyone|anybody|soul|nobody|no one|something|promise|should know)\b)"
    r"(?P<clause>[^,:]*\b(?:tell|telling|told|say|saying|said|knows?|admit|confess)\b[^,:]*)(?:,? but,?|:) ",
    re.IGNORECASE,
)
_ANNOUNCING = "telling saying knows admit confess promise hate sorry afraid soul anybody shouldn't won't else"
_CONFIDING = re.compile(
    r"(?:(?:just )?between (?:you and me|us|ourselves)|to be honest|to tell (?:you )?the truth"
    r"|i (?:have to|must|need to) (?:tell you|admit|confess)(?: something)?|i have a confession(?: to make)?"
    r"|(?:please )?don't tell (?:the )?\w+, but)[,:]? (?=(?:I|my|we)\b)|it was me[,:] (?=I\b)",
    re.IGNORECASE,
)
_STUMBLE = re.compile(r"(?:^|,? )\b(?:u+[mh]+|erm?|hm+)\b[,.…]*|, (?:like|you know|i mean),", re.IGNORECASE)
_SAID_TWICE = re.compile(r"\b(I|I'm|I've|you|we|the|my|it's|and),? (?=\1\b(?!'))", re.IGNORECASE)
_TAG = re.compile(r", (?:okay|ok|all right|alright|you know|right|yeah|mate|man|darling|dear|so)[.?!]*$", re.I)
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|Prof|Sgt|Jr|Mt)\.$")
_ME = re.compile(r"\b(?:i|me|my|mine|myself|im|ive)\b", re.IGNORECASE)
_YOU = re.compile(r"\b(?:you|your|yours|yourself|youre|youve)\b", re.IGNORECASE)
_WE = re.compile(r"\b(?:we|us|our|ours|ourselves|let's)\b", re.IGNORECASE)
_OTHERS = re.compile(r"\b(?:he|him|his|she|her|hers|they|them|their)\b", re.IGNORECASE)
_LEANS = re.compile(
    r"\b(?:he|him|his|she|her|they|them)\b|\bit\b(?!'s (?:over|been|time)| was \w+ who)"
    r"|^(?:that|those)(?:'s| is| was| were)\b",
    re.IGNORECASE,
)
_A_THING = re.compile(r"\b(?:my|your|our|the|an?|this) \w+|(?<=\w )[A-Z][a-z]+")
_FORMS = {
    "he": {"me": "him", "my": "his", "myself": "himself"},
    "she": {"me": "her", "my": "her", "myself": "herself"},
    "they": {"me": "them", "my": "their", "myself": "themselves"},
}
_SUBJECT = re.compile(r"\b(I|[Yy]ou)('(?:m|re|ve|ll|d))?\b((?: [a-z']+){0,3})")
_A_SECOND_SUBJECT = re.compile(r"\bI\b|\byou'|\b(?:as|while|when|before|until|so|that|and|because|if) you\b")
_DONE_BY_SAYING = re.compile(r"\bI (?:promise|swear|vow|bet|admit|confess|accept|refuse|apologi[sz]e|mean|guess)\b")
_AFTER_THEY = {"am": "are", "was": "were", "wasn't": "weren't"}


class Voice(NamedTuple):
    name: str  # empty if it isn't known
    pronoun: str = "they"
    to: str = ""  # who "you" is, if that is certain


def said_in(line: str) -> list[str]:
    """Its sentences.

    >>> said_in("Dr. Rao knows... everything. Sorry!")
    ['Dr. Rao knows... everything.', 'Sorry!']
    """
    found: list[str] = []
    for each in sentences(line.replace("’", "'")):
        if found and (_TITLE.search(found[-1]) or (found[-1].endswith(("...", "…")) and each[0].islower())):
            each = f"{found.pop()} {each}"
        found.append(each)
    return found


def tidied(sentence: str, names: Mapping[str, str]) -> tuple[str, str]:
    """Without its stumbles, and without the name that it hails, whose owner comes second.

    >>> tidied("Look, Bea, I, um, I sold the van, okay?", {"Bea": "Bea"})
    ('I sold the van.', 'Bea')
    """
    text, to = _SAID_TWICE.sub("", _STUMBLE.sub("", unbroken(sentence))).strip(' ,"“”'), ""
    text = _TAG.sub(".", _OPENERS.sub("", text))
    for said in (name for name in names if name in text):
        hailed = re.escape(said)
        text, count = re.subn(rf"^{hailed}[,!] (?!who\b|my\b[\w ]+,|and\b)|, {hailed}(?=[.!?…]*$)", "", text)
        to = names[said] if count else to
    text = re.sub(r"\bi\b", "I", _OPENERS.sub("", _without_a_lead_in(_OPENERS.sub("", text)))).strip() or sentence
    return text[0].upper() + text[1:] + "." * (text[-1] not in ".!?…"), to


def _without_a_lead_in(text: str) -> str:
    found = _CONFIDING.match(text)
    if not found and (found := _ANNOUNCES.match(text)) and not telling(found["clause"]) <= telling(_ANNOUNCING):
        return text
    return text[found.end() :] if found and _is_a_statement(text[found.end() :]) else text


def leans_back(sentence: str) -> bool:
    """Whether it speaks of someone or something that only an earlier sentence names.

    >>> [leans_back(each) for each in ("I smashed it.", "I took the amp and smashed it.", "Maureen sold her car.")]
    [True, False, False]
    """
    if not (found := _LEANS.search(sentence)):
        return False
    before = sentence[: found.start()]
    opens_with_a_name = bool(before) and not is_grammar((*texts(before), "i")[0])
    return not (opens_with_a_name or _A_THING.search(before))


def reported(sentence: str, voice: Voice) -> str:
    """
    >>> reported("I'm living in my van.", Voice("Gus", "he")), reported("You stole the song!", Voice("Gus", to="Bea"))
    ("Gus said he's living in his van.", 'Gus said Bea stole the song.')
    >>> reported("You stole my song!", Voice("Gus", to="Bea")), reported("I was sacked.", Voice(""))
    ('Gus told Bea, "You stole my song!"', 'Someone said, "I was sacked."')
    """
    me, you = _ME.search(sentence), _YOU.search(sentence)
    unsafe = (
        not voice.name
        or _is_tangled(sentence)
        or not _is_a_statement(sentence)
        or _DONE_BY_SAYING.search(sentence)
        or (_has_two_present_verbs(sentence) and (you or voice.pronoun != "they"))
        or (me and (you or _OTHERS.search(sentence)))
        or (you and not (voice.to and sentence.startswith("You") and len(_YOU.findall(sentence)) == 1))
    )
    if unsafe:
        return quotation(sentence, voice)
    text = _as_of(sentence, voice.to) if you else _in_third_person(sentence, voice.pronoun)
    lower = not you and is_grammar(texts(text)[0])
    return f"{voice.name} said {text[0].lower() + text[1:] if lower else text}".rstrip(".!") + "."


def narrated(sentence: str, voice: Voice) -> str:
    """For what a player says that their character does.

    >>> narrated("I grab my coat and kiss you.", Voice("Bea", "she", "Gus")), narrated("Bea slaps Gus.", Voice("Bea"))
    ('Bea grabs her coat and kisses Gus.', 'Bea slaps Gus.')
    """
    me, you = _ME.search(sentence), _YOU.search(sentence)
    if _is_tangled(sentence) or sentence.endswith("?"):
        return quotation(sentence, voice)
    if voice.name and not (me or you) and sentence.startswith(f"{voice.name} "):
        return sentence
    own = re.fullmatch(r"I ([a-z].*?)[.!]*", sentence)
    if not (own and voice.name) or _A_SECOND_SUBJECT.search(sentence, 1) or (you and not voice.to):
        return reported(sentence, voice)
    words = own[1].split()
    verb = int(is_adverb(words[0]))
    if verb >= len(words) or is_auxiliary(words[verb]) or (is_past(words[verb]) and not _is_plain(words[verb])):
        return reported(sentence, voice)
    for at, word in enumerate(words):
        follows = at > verb and (words[at - 1] in ("and", "then") or words[at - 1].endswith(","))
        if at == verb or (follows and _is_another_deed(words[at:])):
            words[at] = re.sub(r"^[a-z]+", lambda found: _present(found[0]), word)
    text = _in_third_person(" ".join(words), voice.pronoun)
    text = re.sub(r"\byou\b", voice.to, re.sub(r"\byours?\b", f"{voice.to}'s", text))
    return f"{voice.name} {text}."


def quotation(words: str, voice: Voice, verb: str = "") -> str:
    to = voice.to if _YOU.search(words) or _WE.search(words) else ""
    verb = verb or (f"asked {to}" if words.endswith("?") else f"told {to}" if to else "said").strip()
    inner = re.sub('["“”]', "'", _shortened(words))
    return f'{voice.name or "Someone"} {verb}, "{inner}"'


def stated(sentence: str, teller: str, names: Mapping[str, str]) -> str:
    """For what the table has ruled to be so, which needs no "said".

    >>> stated("Maureen is my aunt", "Gus", {})
    "Maureen is Gus's aunt."
    """
    text = attributed(sentence.rstrip(".!"), teller or None, names)
    return f"{text[0].upper()}{text[1:]}."


def _shortened(words: str) -> str:
    if len(each := words.split()) <= _LONGEST:
        return words
    start = " ".join(each[:_LONGEST])
    clauses = start.rpartition(",")[0]
    return f"{clauses if len(clauses) > len(start) / 2 else start}…"


def _is_tangled(sentence: str) -> bool:
    odd = re.search(r"""["“”:;—…]|\.\.|(?<!\w)'|\b(?:mine|yourself|im|ive|youre|youve)\b""", sentence, re.IGNORECASE)
    return bool(odd or _WE.search(sentence)) or len(sentence.split()) > _LONGEST


def _has_two_present_verbs(sentence: str) -> bool:
    """The second would have to agree with its new subject too, if it is a verb at all."""
    found = re.search(r"\b(?:I|You) (\w+)\b.*\b(?:and|but) (\w+)", sentence)
    return bool(found and not is_past(found[1]) and found[2].islower() and not is_grammar(found[2]))


def _is_a_statement(sentence: str) -> bool:
    """With its subject first, so that it is no order, question or fragment."""
    first, *rest = texts(sentence) or ("",)
    if sentence.endswith("?") or len(rest) < 2:
        return False
    if first == "you":  # "You liar" has no verb.
        verb = next((word for word in rest if not is_adverb(word)), "")
        return is_auxiliary(verb) or is_past(verb)
    if first in word_class("subjects", "determiners"):
        return first not in ("no", "a", "an")
    return not is_grammar(first) and rest[0] in word_class("auxiliaries")


def _is_plain(verb: str) -> bool:
    """As "put" and "set" are, which are their own past."""
    return after_subject("I", f"{verb}s") == verb and not verb.endswith("ed")


def _present(verb: str) -> str:
    return f"{verb}s" if is_past(verb) else third_person(verb)


def _is_another_deed(words: list[str]) -> bool:
    """ "Throw it" after an "and" is, and "pepper" in "the salt and pepper on the table" isn't."""
    word, following = words[0].rstrip(","), (*words[1:], "")[0].rstrip(",")
    if not word.isalpha() or not word.islower() or is_grammar(word) or word in ("then", "everyone", "everything"):
        return False
    takes = following in word_class("determiners") or following in ("it", "him", "them", "you", "out", "off", "away")
    return (word in word_class("verbs") or takes or following[:1].isupper()) and not word.endswith(("ing", "ly"))


def _in_third_person(sentence: str, pronoun: str) -> str:
    def subject(found: re.Match[str]) -> str:
        if found[1] != "I":
            return found[0]
        short, words = found[2] or "", found[3].split()
        if short:
            short = (
                {"'m": "'re"}.get(short, short) if pronoun == "they" else {"'m": "'s", "'ve": "'s"}.get(short, short)
            )
        elif (at := next((at for at, word in enumerate(words) if not is_adverb(word)), None)) is not None:
            words[at] = _AFTER_THEY.get(words[at], words[at]) if pronoun == "they" else third_person(words[at])
        return " ".join([pronoun + short, *words])

    text = sentence
    while (changed := _SUBJECT.sub(subject, text)) != text:
        text = changed
    return re.sub(r"\b(?:me|myself|my|^My)\b", lambda found: _FORMS[pronoun][found[0].lower()], text)


def _as_of(sentence: str, name: str) -> str:
    """One that begins with "You"."""
    first, *words = sentence.split()
    if "'" in first:
        words.insert(0, contracted_verb(first, words[0]))
    at = next(at for at, word in enumerate(words) if not is_adverb(word))
    words[at] = third_person(words[at])
    return " ".join([name, *words])
