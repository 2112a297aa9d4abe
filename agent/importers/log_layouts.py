"""How chat and meeting apps head each message with its speaker and time, and what they add that nobody said."""

import re
from typing import Literal, NamedTuple

from agent.importers.clocks import DATE, STAMP

_NAME = r"(?P<name>(?>\([^()]{0,60}\)(?<!\d\))(?<![AP]M\))|[^:!?]){1,80}?)"
_TEXT = r"(?: (?P<text>.*))?"
_IN_BRACKETS = rf"[\[(] ?{STAMP} ?[\])]"
_ANYHOW = rf"[\[(]? ?{STAMP} ?[\])]?"
_PRIVATE = r"(?P<private> ?\((?i:direct message|privately)\))?"
DURATION = r"(?P<duration>\d{1,3} (?:hour|minute|second)s?(?:,? \d\d? (?:minute|second)s?){0,2})"


class Layout(NamedTuple):
    header: str
    """With a `name`, a time, and `text` if the words are on the same line."""
    times: Literal["of day", "either", "dated"]
    """`dated`: without a date or PM it is a plain transcript's line."""
    sure: bool = False
    """Nothing that a player says looks like this."""
    least: int = 1
    """The headers needed to tell it from talk."""
    sign: str = ""
    """A pattern that some line must hold."""

    @property
    def inline(self) -> bool:
        return "<text>" in self.header


ZOOMS_CHAT = Layout(rf"{STAMP} From {_NAME}(?: [Tt]o [^:]{{1,80}}?)?{_PRIVATE} ?:{_TEXT}", "of day", sure=True)
ZOOMS_CAPTIONS = Layout(rf"\[(?P<name>[^][]{{1,80}})\] {STAMP}", "of day", sure=True)
IRC = Layout(
    rf"(?:{_ANYHOW} )?(?:<[ @+%~&]?(?P<name>[^\s<>/]{{1,40}})>|\* (?P<actor>\S+)) (?P<text>.*)", "of day", sure=True
)
WEECHAT = Layout(rf"(?=\d{{4}}-){STAMP} [@+%~&]?(?P<name>[^\W\d]\S*) (?P<text>.*)", "dated", least=2)
# Of two that fit equally well, the earlier is taken.
LAYOUTS = (
    ZOOMS_CHAT,
    ZOOMS_CAPTIONS,
    IRC,
    # WhatsApp, Telegram, Pidgin, Twitch and Slack's export
    Layout(rf"{_ANYHOW} ?(?:[-–—|] )?(?:~ )?{_NAME} ?:{_TEXT}", "dated", sure=True),
    Layout(rf"{_NAME},? ?(?:[-–—] )?{_ANYHOW} ?:{_TEXT}", "dated", sure=True),
    # The chat of Zoom's cloud recording, which is a plain transcript until someone reacts
    Layout(rf"{STAMP} {_NAME} ?:{_TEXT}", "either", sure=True, sign=r'^[\d:]{8} [^:]+: (?:Reacted|Replying) to "'),
    # Teams' transcript pane
    Layout(rf"{_NAME} {DURATION}", "either", sign=r"\d minutes?,? \d\d? seconds?$"),
    # Teams' document, Otter, and what is copied from Discord, Slack, Telegram or Meet's chat
    Layout(rf"{_NAME},? ?(?:[-–—|•·] )?{_ANYHOW}", "either"),
    # Discord's and Foundry's exports, Teams' chat and Word's transcripts
    Layout(rf"{_IN_BRACKETS} {_NAME}", "dated", sure=True),
    Layout(rf"{_ANYHOW} (?:[-–—|] )?{_NAME}", "either", least=2),
    # Teams' document with its line breaks lost
    Layout(rf"{_NAME} {STAMP} ?(?P<text>[^\d\s:.,)\]].*)", "either", least=3),
    WEECHAT,
)

TIME_ALONE = re.compile(rf"(?:[-–—] )?{_ANYHOW}")
# Discord's form for a second message by the same person.
TIME_AND_WORDS = re.compile(rf"\[{STAMP}\](?P<text>\S.*)")
# A line with a time and no speaker is the app's: someone joined, or changed the topic.
TIMED_NOTICE = re.compile(rf"(?:\[{STAMP}\] |(?=\S+,? \S+(?: \S+)? - )\d.{{5,24}}?\d[:.]\d\d.{{0,9}}? - ).*")
IRC_NOTICE = re.compile(rf"(?:{_ANYHOW} )?(?:-!-|\*\*\*|-->|<--|---?|===|=!=|-\S+-) .*")
IRC_EVENT = re.compile(r"(?:\(\S+\) )?(?:has (?:joined|left|quit)|is now known|sets mode|talking (?:in|on)|is ')")
NOTICE = re.compile(
    rf"(?=.*(?:\d{{4}}|\d(?:st|nd|rd|th)))(?:[-—] ?)*{DATE}(?: ?[-—])*"
    r"|.{1,80} (?:started|stopped) transcription|Transcribed by https?://\S+"
    r"|AI-generated content may be incorrect|Exported [\d,]+ message\(s\)|Session (?:Start|Close|Ident): .*"
    r"|(?:Reacted to|Replying to|Removed an? \S+ (?:reaction )?from) [\"“].*"
    r"|<Media omitted>|<attached: .*>|\S+ \(file attached\)|(?:image|video|audio|sticker|GIF) omitted"
    r"|(?:This message was|You) deleted(?: this message)?\.?|Messages and calls are end-to-end encrypted.*"
    r"|Pinned a message\.|Joined the server\.|(?:has )?(?:joined|left) #\S+.*|\d+ repl(?:y|ies)"
    r"|Last reply .*View thread|\(edited\)|:[\w+-]+:"
)
# The rest of a message in Discord's export.
APPENDIX = re.compile(r"\{(?:Attachments|Embed|Stickers|Reactions)\}")
AFTER_THE_WORDS = re.compile(r" ?(?:<This message was edited>|\(edited\))$")
AFTER_THE_NAME = re.compile(r"(?:#\d{4})?(?: \(pinned\))?$")
