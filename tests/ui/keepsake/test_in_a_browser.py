import pytest

from tests.browser import chromium, violations
from tests.ui.keepsake.shelf import HOSTILE, files, hostile_games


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
            assert page.locator("svg.chart").count() == page.locator("table:visible").count() > 0
            assert violations(page) == []
            page.set_viewport_size({"width": 320, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") == 320
            assert [url for url in fetched if not url.startswith("data:")] == [path.as_uri()]
