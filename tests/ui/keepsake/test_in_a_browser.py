import pytest

from tests.browser import chromium, violations
from tests.playing import Game, table
from tests.ui.keepsake.shelf import HOSTILE, a_year, files, hostile_games

# What can't be read in a chart or its table: it is outside its figure or the screen, tiny, or under other lettering.
ILLEGIBLE = """() => [...document.querySelectorAll(".chart, table")]
.filter(each => each.checkVisibility()).flatMap(each => {
  const whole = each.getBoundingClientRect(), scale = each.viewBox ? whole.width / each.viewBox.baseVal.width : 1;
  const texts = [...each.querySelectorAll("text, th, td")].map(text => [text, text.getBoundingClientRect()]);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 2;
  return texts.filter(([text, box]) => box.left < Math.max(0, whole.left - 1)
    || box.right > Math.min(innerWidth, whole.right + 1)
    || scale * parseFloat(getComputedStyle(text).fontSize) < 12
    || texts.some(([other, theirs]) => other != text && overlap(box, theirs))).map(([text]) => text.textContent);
})"""


def a_long_duel():
    name, characters = "Wilhelmina Montgomery-Featherstonehaugh", table("carnival")["characters"]
    characters = [{**each, "name": name} if each["name"] == "Mira" else each for each in characters]
    characters = [
        {key: value for key, value in each.items() if key not in ("friends", "rivals")} for each in characters
    ]
    game = Game("carnival", characters=characters, duels=[{"between": [name, "Kai"], "winner": "Kai", "control": name}])
    for _ in range(30):
        game.hear("Ana: Facilitator, time to duel with Skill.", "Ana: Six and six.")
    assert game.drive(name) > 9
    return game


@pytest.mark.real
def test_both_keepsakes_are_accessible_self_contained_and_show_markup_as_text(tmp_path):
    with chromium() as browser:
        for game in hostile_games():
            path = tmp_path / f"{game.session.game.name}.html"
            path.write_text(files(game, "html")["html"], encoding="utf-8")
            page, fetched = browser.new_page(), []
            page.on("request", lambda request, fetched=fetched: fetched.append(request.url))
            page.goto(path.as_uri())
            for summary in page.locator("summary").all():
                summary.click()
            assert page.locator("h1").text_content() == HOSTILE
            assert page.get_by_role("heading", name="<b>Sol</b>").count() == 1
            assert page.locator("svg.chart:visible").count() == page.locator("table:visible").count() > 0
            assert violations(page) == []
            page.set_viewport_size({"width": 320, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") == 320
            assert [url for url in fetched if not url.startswith("data:")] == [path.as_uri()]


@pytest.mark.real
def test_a_phone_shows_each_chart_whole_and_paper_has_the_wide_one():
    campaign = a_year()
    for _ in range(8):
        campaign.through_an_empty_year()
    assert campaign.view.year == 10
    with chromium() as browser:
        page = browser.new_page()
        for game in (campaign, a_long_duel()):
            page.emulate_media(media="screen")
            page.set_content(files(game, "html")["html"])
            page.locator("summary").click()
            for width in (320, 375, 700):
                page.set_viewport_size({"width": width, "height": 550})
                assert page.locator(".chart:visible").count() == 1
                assert page.evaluate(ILLEGIBLE) == [], width
            page.emulate_media(media="print")
            assert page.locator(".chart:visible").get_attribute("class") == "chart wide"
