"""Chat logs and meetings' transcripts, as their apps save them and as people copy them."""

import io
import zipfile
from datetime import datetime, timedelta

import pytest

from agent.storage.errors import BadInput

TALK = [
    ("Mark", "I stake Envy.", 0),
    ("Iris", "See you at 8:00 PM", 60),
    ("Mark", "Shadow Game: win (laughing at you)", 300),
    ("Iris", "Wait 5 minutes", 360),
]
DISCORDS_RULE = "=" * 62
# What stands above the messages, each message with its time as strftime writes it, and what stands below.
CHATS = {
    "discord export": (
        f"{DISCORDS_RULE}\nGuild: Us\nChannel: games / decade\nTopic: Fridays\n{DISCORDS_RULE}\n\n",
        "[%m/%d/%Y %I:%M %p] NAME\nWORDS\n\n{Reactions}\n👍 (2)\n\n",
        f"{DISCORDS_RULE}\nExported 4 message(s)\n{DISCORDS_RULE}",
    ),
    "older discord export": ("", "[%d-%b-%y %I:%M %p] NAME#0421 (pinned)\nWORDS\n\n", ""),
    "discord export in germany": ("", "[%d.%m.%Y %H:%M] NAME\nWORDS\n{Attachments}\nhttps://a.example/b.png\n", ""),
    "discord copy": ("", "NAME — %m/%d/%y, %I:%M\u202f%p\nWORDS\n", ""),
    "discord copy on two lines": ("", "NAME\n — %d/%m/%Y %H:%M\nWORDS\n", ""),
    "discord compact": ("", "[%I:%M %p]NAME: WORDS\n", ""),
    "foundry": ("", "[%m/%d/%Y, %I:%M:%S %p] NAME\nWORDS\n---------------------------\n", ""),
    "whatsapp on android": (
        '1/1/25, 9:00 AM - Messages and calls are end-to-end encrypted.\n1/1/25, 9:00 AM - Mark created group "Us"\n',
        "%m/%d/%y, %I:%M\u202f%p - NAME: WORDS\n%m/%d/%y, %I:%M %p - NAME: <Media omitted>\n",
        "3/5/26, 9:00 AM - Iris left",
    ),
    "whatsapp on iphone": ("", "\u200e[%d/%m/%Y, %H:%M:%S] ~\u202fNAME: WORDS \u200e<This message was edited>\n", ""),
    "whatsapp in finland": ("", "%d.%m.%Y %H.%M - NAME: WORDS\n", ""),
    "whatsapp copy": ("", "[%H:%M, %d/%m/%Y] NAME: WORDS\n", ""),
    "telegram": ("", "NAME, [%d.%m.%y %H:%M]\nWORDS\n\n", ""),
    "slack": ("", "NAME  [%I:%M %p]\nWORDS\n:tada:\n", ""),
    "slack on two lines": ("Tuesday, March 3rd\n", "\nNAME\n  %I:%M %p\nWORDS\n", "2 replies"),
    "slack export": ("", "[%Y-%m-%d %H:%M:%S] NAME: WORDS\n", ""),
    "iso": ("", "%Y-%m-%dT%H:%M:%S.000Z NAME: WORDS\n", ""),
    "pidgin": ("Conversation with Us\n", "(%I:%M:%S %p) NAME: WORDS\n", ""),
    "time after the name": ("", "NAME (%I:%M %p): WORDS\n", ""),
    "meet chat": ("", "NAME%I:%M %p\nWORDS\n", ""),
    "google chat": ("", "NAME, %b %d, %I:%M %p\nWORDS\n", ""),
    "irssi": ("--- Log opened Tue Mar 03 2026\n", "%H:%M <@NAME> WORDS\n%H:%M -!- bob has joined #us\n", ""),
    "mirc": ("Session Start: Tue Mar 03\n", "[%H:%M] <NAME> WORDS\n[%H:%M] * bob has quit IRC\n", ""),
    "hexchat": ("", "%b %d %H:%M:%S <NAME>\tWORDS\n", ""),
    "weechat": ("", "%Y-%m-%d %H:%M:%S\t@NAME\tWORDS\n%Y-%m-%d %H:%M:%S\t-->\tbob has joined\n", ""),
    "zoom chat": (
        "",
        '%H:%M:%S From NAME to Everyone:\n\tReplying to "I yield"\n\tWORDS\n'
        '%H:%M:%S From Iris To Everyone:\n\tReacted to "I yield" with 👍\n'
        "%H:%M:%S From Mark to Iris(Direct Message):\n\tI hold Love.\n",
        "",
    ),
    "older zoom chat": ("", "%H:%M:%S\t From  NAME : WORDS\n%H:%M:%S\t From Mark to Iris (Privately) : Psst.\n", ""),
    "dated zoom chat": ("", "%Y-%m-%d %H:%M:%S From NAME to Everyone:\n\tWORDS\n\n", ""),
}


@pytest.mark.parametrize("begun", ["2026-03-03 23:57", "2026-12-31 11:58"], ids=["midnight", "noon"])
@pytest.mark.parametrize("app", CHATS)
def test_every_chat_log_gives_the_same_lines(read, app, begun):
    top, form, bottom = CHATS[app]
    stamped = ((datetime.fromisoformat(begun) + timedelta(seconds=at)).strftime(form) for *_, at in TALK)
    messages = (
        each.replace("NAME", name).replace("WORDS", words) for each, (name, words, _) in zip(stamped, TALK, strict=True)
    )
    assert read(top + "".join(messages) + bottom) == TALK


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "[0:01] Yes\nNo\n[0:09] Agreed\nSo",
            [(None, "Yes", 1), (None, "No", None), (None, "Agreed", 9), (None, "So", None)],
        ),
        (
            "mark  8:00 PM\nHello\nAgreed\n8:01\nAgain\nIris Wu  8:03 PM\nAt 9:00 PM\n[8:04 PM]So",
            [
                ("mark", "Hello", 0),
                ("mark", "Agreed", 0),
                ("mark", "Again", 60),
                ("Iris Wu", "At 9:00 PM", 180),
                ("Iris Wu", "So", 240),
            ],
        ),
        (
            "Mark — Yesterday at 11:59 PM\nOne\nIris — Today at 12:01 AM\nTwo\nMark — 12:00 AM\nLate",
            [("Mark", "One", 0), ("Iris", "Two", 120), ("Mark", "Late", 120)],
        ),
        (
            "3/4/26, 20:00 - Mark: One\nfact: two\n4/4/26, 20:00 - Iris: Three",
            [("Mark", "One", 0), ("Mark", "fact: two", 0), ("Iris", "Three", 86400)],
        ),
        ("<mark> One\n* iris waves", [("mark", "One", None), ("iris", "iris waves", None)]),
        (
            "".join(f"[8:0{at} PM] Mark: {at}\n" for at in (3, 2, 1, 0)),
            [("Mark", str(at), 60 * at) for at in range(4)],
        ),
        (
            "".join(f"Mark  20:0{at}\nI stake Envy and Love and Joy.\n" for at in range(4)),
            [("Mark", "I stake Envy and Love and Joy.", 60 * at) for at in range(4)],
        ),
        ("[23:59:50] Mark: One\n[00:00:10] Iris: Two", [("Mark", "One", 86390), ("Iris", "Two", 86410)]),
        (
            '00:00:04\tMark:\tOne\n00:00:09\tIris:\tReacted to "One" with 👍\n'
            '00:00:12\tIris:\tReplying to "One"\n\nTwo',
            [("Mark", "One", 4), ("Iris", "Two", 12)],
        ),
    ],
    ids=[
        "agreed",
        "later messages",
        "today",
        "another day",
        "no times",
        "newest first",
        "24 hours",
        "plain",
        "zoom's cloud",
    ],
)
def test_messages_keep_their_speakers_and_times(read, text, lines):
    assert read(text) == lines


MEETING = [("Mark Jones", "I stake Envy.", 3), ("iris wu", "Wait 5 minutes", 60), ("Mark Jones", "End scene.", 3725)]
DISCLAIMER = "This editable transcript was computer generated and might contain errors."
MEETINGS = {
    "teams pane": "AI-generated content may be incorrect\nMark Jones started transcription\nMJ\n\nMark Jones\n"
    "0 minutes 3 seconds0:03\nMark Jones 0 minutes 3 seconds\nI stake Envy.\nIW\niris wu\n1 minute1:00\n"
    "iris wu 1 minute\nWait 5 minutes\nMark Jones 1 hour 2 minutes 5 seconds\nEnd scene.\n",
    "teams document": "Friday-20260303_200000-Meeting Recording\nMarch 3, 2026, 8:00PM\n1h 2m 9s\n\n"
    "Mark Jones started transcription\n\nMark Jones   0:03\nI stake Envy.\n\niris wu   1:00\nWait 5 minutes\n\n"
    "Mark Jones   1:02:05\nEnd scene.\n\nMark Jones stopped transcription",
    "teams run together": "Mark Jones 0:03I stake Envy.\niris wu 1:00Wait 5 minutes\nMark Jones 1:02:05 End scene.",
    "otter": "**Mark Jones**  0:03\nI stake Envy. [laughter]\n\niris wu  1:00\nWait 5 minutes\n\nMark Jones  1:02:05\n"
    "End scene.\n\nTranscribed by https://otter.ai",
    "time under the name": "Mark Jones\n0:03\nI stake Envy.\niris wu\n1:00\nWait 5 minutes\n"
    "Mark Jones\n1:02:05\nEnd scene.",
    "word": "Audio file\n00:00:03 Mark Jones\nI stake Envy.\n00:01:00 iris wu\nWait 5 minutes\n"
    "01:02:05 Mark Jones\nEnd scene.",
    "meet": "Notes\nDice: the group rolled some.\nMar 3, 2026\nDecade: year one - Transcript\n00:00:03\n \n"
    "Mark Jones: I stake Envy.\n \n00:01:00\n\niris wu: Wait 5 minutes\n01:02:05\nMark Jones: End scene.\n"
    f"Meeting ended after 01:02:09 👋\n\n{DISCLAIMER}",
    "meet as markdown": "# 📖 Transcript\nMar 3, 2026\n## Friday \\- Transcript\n### 00:00:03 {#00:00:03}\n\n"
    "**Mark Jones:** I stake Envy\\.  \n### **00:01:00**\n**iris wu:** Wait 5 minutes\n### 01:02:05\n"
    f"**Mark Jones:** End scene.\n### Transcription ended after 01:02:09\n*{DISCLAIMER}*",
}


@pytest.mark.parametrize("app", MEETINGS)
def test_every_meeting_gives_the_same_lines(read, app):
    assert read(MEETINGS[app]) == MEETING


def test_meets_older_transcript_has_talk_before_its_first_time(read):
    top = f"abc-defg-hij (2026-03-03 20:00 GMT) - Transcript\nAttendees\nIris, Mark\nTranscript\n{DISCLAIMER}\n"
    assert read(f"{top}Mark: One.\nAnd more.\n00:05:00\nIris: Two.\nMark: Three.") == [
        ("Mark", "One.", None),
        ("Mark", "And more.", None),
        ("Iris", "Two.", 300),
        ("Mark", "Three.", None),
    ]


def zipped(name, text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return data.getvalue()


def test_teams_own_document_is_read(read):
    runs = "<w:r><w:br/><w:t>{}</w:t></w:r><w:r><w:tab/><w:t>{}:{:02}</w:t></w:r><w:r><w:br/><w:t>{}</w:t></w:r>"
    body = "".join(f"<w:p>{runs.format(name, *divmod(at, 60), words)}</w:p>" for name, words, at in MEETING)
    assert read(zipped("word/document.xml", f'<w:document xmlns:w="urn:w">{body}</w:document>')) == MEETING


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped("_chat.txt", "Mark: Hello."), "this is an archive. Unpack it"),
        (zipped("word/document.xml", "<a>"), "this Word document is damaged"),
        ('[\n {\n  "user": "Mark",\n  "text": "Hello."\n }\n]', "this is JSON, not a transcript"),
        ("<!DOCTYPE html>\n<p>Mark: Hello.</p>", "this is HTML, not a transcript"),
    ],
    ids=["archive", "damaged", "json", "html"],
)
def test_another_kind_of_file_is_named(read, data, cause):
    with pytest.raises(BadInput, match=cause):
        read(data)


@pytest.mark.parametrize(
    "lines",
    [
        [("Mark", "[Music] (laughs) ♪ is what my card says"), ("Iris", "[sighs]"), (None, "(laughs)")],
        [("Mark", "Dinner 8:00 PM"), (None, "Dinner 8:00 PM"), (None, "Then bed")],
        [("Mark", "When?"), (None, "11:30"), ("Iris", 'Reacted to "that" badly')],
        [(None, "At 11:30 we left."), (None, "Wait 5 minutes"), (None, "I yield.")],
        [("Mark", "👩‍👩‍👧 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f ❤️‍🔥 🩷 می\u200cروم")],
    ],
    ids=["brackets", "a time", "an answer", "no names", "emoji"],
)
def test_a_plain_transcript_is_taken_at_its_word(read, lines):
    text = "\n".join(["# 00:05:00", *(f"{speaker}: {words}" if speaker else words for speaker, words in lines)])
    assert read(text) == [(speaker, words, None) for speaker, words in lines]


def test_whispers_text_loses_its_sound_tags(read):
    assert read(" [BLANK_AUDIO]\n (upbeat music)\n I yield. [Laughter]\n ♪♪") == [(None, "I yield.", None)]
    assert read("Mark: I yield. [BLANK_AUDIO]\n[Music]") == [("Mark", "I yield.", None)]
