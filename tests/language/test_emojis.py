import pytest

from agent.language.emojis import without_emoji


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("I win!🎉You lose 😈😈.", "I win! You lose."),
        ("Go 👨‍👩‍👧 team 🇬🇧 👍🏽", "Go team"),
        ('"🔥 Burn 🔥" he says, *grinning 😀*', '"Burn" he says, *grinning*'),
        ("Take 3️⃣ cards‼️", "Take 3 cards!!"),
        ("We ❤️ Mira ❤️", "We love Mira"),
        ("Mira ❤️ Vex. Bye ❤️ now.", "Mira loves Vex. Bye now."),
        ("One 🎲\n🎲 Two", "One\nTwo"),
        ("🎲", ""),
    ],
)
def test_an_emoji_costs_only_itself(text, left):
    assert without_emoji(text) == left


@pytest.mark.parametrize("text", ["", "Zoë’s  €5 — 2 × 3 → 6, #1 *now*…", "日本語"])
def test_other_text_is_unchanged(text):
    assert without_emoji(text) == text
