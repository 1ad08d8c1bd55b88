import pkgutil
import re
import shutil
from typing import get_args

import pytest

import ledger
import projections
from ledger.events import AnyEvent
from tests.cli_runner import EXAMPLES
from tests.walkthrough import DOCS


@pytest.mark.parametrize("package", [ledger, projections])
def test_each_public_name_is_documented_and_no_submodule_hides_it(package):
    manual = (DOCS / "api.md").read_text("utf-8")
    submodules = {module.name for module in pkgutil.iter_modules(package.__path__)}
    for name in package.__all__:
        assert callable(getattr(package, name))
        assert f"`{name}" in manual
        assert name not in submodules


def test_the_example_of_the_api_runs():
    shutil.copytree(EXAMPLES, "examples")
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "api.md").read_text("utf-8"), re.S)
    names = {}
    exec(example, names)
    assert names["opened"].dispute == 1
    assert names["second"].by == "rule"


def test_each_event_is_in_the_manual_and_has_a_place_on_the_board_and_a_sentence():
    from projections.model.board import APPLY
    from projections.reports.story.narration import _SENTENCES

    manual = (DOCS / "format.md").read_text("utf-8")
    assert set(get_args(AnyEvent)) == set(APPLY) == set(_SENTENCES)
    for event in get_args(AnyEvent):
        assert f"`{event.__struct_config__.tag.partition('/')[0]}`" in manual
