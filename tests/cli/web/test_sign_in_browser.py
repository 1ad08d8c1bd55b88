from tests.cli.web.conftest import PHONE
from tests.cli_runner import EXAMPLES


def test_joining_leads_on_to_the_moment_of_the_replay_that_was_opened(chromium, served):
    served.run("import", EXAMPLES / "ciel.match")
    with chromium.new_context(base_url=served.address, viewport=PHONE) as phone:
        page = phone.new_page()
        page.goto("/matches/ciel/replay#e22")
        page.goto(f"/join/{served.token('Aoi', 'player')}")
        page.get_by_role("button", name="Join").click()
        page.wait_for_url("/matches/ciel/replay#e22")
