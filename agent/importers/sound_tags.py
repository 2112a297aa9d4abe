"""What captions write for a sound that is no speech: [Music], (laughs), [BLANK_AUDIO], ♪."""

import re

_NOTES = "♪♫♬♩🎵🎶"
_BRACKETED = re.compile(r"\[[^][]{0,80}\]|\([^()]{0,80}\)|(?<![\w*])\*[^*]{1,80}\*(?![\w*])")
_MACHINES = re.compile(r"\[ ?(?:[A-Z]+(?:_[A-Z]+)+|_[A-Z_\d]+) ?\]")  # [BLANK_AUDIO], [_BEG_]
_SOUND = re.compile(
    r"\b(?:applau|audio|background|bark|beep|blank|breath|buzz|chatter|cheer|chim|chirp|chuckl|clap|clatter|click|cough"
    r"|creak|cross.?talk|cry|ding|door|exhal|footstep|foreign|gasp|giggl|groan|grunt|humm|inaudible|indistinct|inhal"
    r"|knock|laugh|mumbl|murmur|music|nois|pause|phone|rattl|ring|rumbl|rustl|scoff|scream|shuffl|sigh|silen|singing"
    r"|slam|sneez|sniff|snort|sob|sound|speaking|speech|static|throat|thud|typing|unintelligible|whisper|whistl|yawn)",
    re.IGNORECASE,
)
_SPOKEN = re.compile(r"\b(?:i|me|my|we|us|our|you|your|the game)\b|[\d?!]", re.IGNORECASE)
_LYRIC = re.compile(f"[{_NOTES}][^{_NOTES}]*(?:[{_NOTES}]|$)")
_MOST_WORDS = 6


def is_a_sound(words: str) -> bool:
    """
    >>> [is_a_sound(words) for words in ("upbeat music", "Wren", "I laugh at him")]
    [True, False, False]
    """
    return _describes(words) and bool(_SOUND.search(words))


def without_machines_tags(text: str) -> str:
    """Only what no player would write."""
    return _closed_up(_MACHINES.sub(" ", text), text)


def without_known_tags(text: str) -> str:
    """For text that a person may have written, whose other brackets are their own."""
    kept = _BRACKETED.sub(lambda tag: " " if is_a_sound(tag[0]) else tag[0], _MACHINES.sub(" ", text))
    return _closed_up(re.sub(f"[{_NOTES}]", " ", kept), text)


def without_tags(text: str, *, named: bool) -> str:
    """For a caption. A song is the background's, unless its singer is `named`.

    >>> without_tags("[dice] I take (the red) one (laughs).", named=True), without_tags("♪ La la ♪", named=False)
    ('I take (the red) one.', '')
    """

    def is_a_tag(found: re.Match[str]) -> bool:
        before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
        between_sentences = before[-1:] in ".!?])" and not after[:1].islower()
        return _describes(found[0]) and (found[0][0] == "[" or found[0].isupper() or between_sentences)

    kept = _BRACKETED.sub(lambda found: " " if is_a_tag(found) else found[0], text if named else _LYRIC.sub(" ", text))
    return without_known_tags(_closed_up(kept, text))


def _describes(words: str) -> bool:
    return len(words.split()) <= _MOST_WORDS and not _SPOKEN.search(words)


def _closed_up(kept: str, text: str) -> str:
    if kept == text:
        return text
    kept = re.sub(r" (?=[.,!?](?: |$))", "", " ".join(kept.split())).lstrip(".,: ")
    return kept if any(map(str.isalnum, kept)) else ""
