"""The links and forms that a web app adds to the page."""

from projections.exports.page.replay_page import ReplayPage
from tests.cli_runner import EXAMPLES
from tests.projections.exports.page.drawn import event_shown, match_named

ACTIONS = """<a data-href="/rule?event={verdict}&card={card}&back={address}" data-needs="card">Rule</a>
<form><input type="hidden" name="event" data-fact="event"><input name="note"></form>"""


def test_they_follow_the_moment_and_keep_their_keys(visit):
    html = ReplayPage(match_named(EXAMPLES / "ciel.match"), None).page(index="/", back="Round 3", actions=ACTIONS)
    page = visit(html, "#e18&verdict=22")
    assert "form-action &#39;self&#39;" in html
    assert page.get_by_role("link", name="Round 3").get_attribute("href") == "/"
    assert page.get_attribute("#actions a", "href") == "/rule?event=22&card=ciel2&back=%23e18%26verdict%3D22"
    page.locator("[name=note]").press_sequentially("it fled")
    assert (page.input_value("[name=note]"), page.input_value("[name=event]")) == ("it fled", "18")
    page.click("[data-do=first]")
    assert (event_shown(page), page.input_value("[name=event]"), page.is_visible("#actions a")) == (1, "1", False)
