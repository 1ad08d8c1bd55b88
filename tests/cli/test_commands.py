import re
from pathlib import Path

import click
import pytest

from cli.main import matchledger
from tests.cli_runner import EXAMPLES, run, run_json
from tests.walkthrough import DOCS


def commands(group=matchledger, above=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield " ".join((*above, name)), command
        if isinstance(command, click.Group):
            yield from commands(command, (*above, name))


@pytest.mark.parametrize(("name", "command"), list(commands()))
def test_each_command_has_an_example_and_is_in_the_manual(name, command):
    assert f"matchledger {name}" in run(*name.split(), "--help").stdout.partition("Example")[2]
    assert isinstance(command, click.Group) or f"`{name}" in (DOCS / "commands.md").read_text("utf-8")


def test_help_leads_with_the_few_commands_that_most_people_need_and_cuts_no_summary_short():
    listed = run("--help").stdout.partition("Start here:")[2]
    assert re.findall(r"^  (\w+)", listed, re.M)[:4] == ["import", "audit", "why", "view"]
    assert "..." not in listed


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'audit'?" in run("audti", status=2).stderr


def test_rules_explains_rules_open_points_rule_sets_and_the_word_destroy():
    assert "Source: " in run("rules", "1204.3B").stdout
    assert "nobody: " in run("rules", "zx-lost-bonus").stdout
    assert "zero-battle=both" in run("rules", "ygo-2010").stdout
    assert {"language": "German", "word": "zerstören"} in run_json("rules", "languages")
    assert all(said in run("rules").stdout for said in ("1007.1", "ygo-loop", "zx-2012", "détruire"))
    assert "ygo-equip-lost" in run("rules", "equip", status=2).stderr


@pytest.mark.parametrize("rules", ["zx", "zx-2012", "ygo", "ygo-2010"])
def test_new_writes_a_log_that_audits_and_overwrites_nothing(rules):
    run("new", "table7", "--rules", rules, "--players", "Aoi Tanaka, 蓮")
    (result,) = run_json("audit", "table7.match")
    assert (result["rules"], result["players"], result["findings"]) == (rules, ["Aoi Tanaka", "蓮"], [])
    assert result["destructions"]
    Path("table7.match").write_text("mine")
    run("new", "table7.match", status=2)
    assert Path("table7.match").read_text() == "mine"


def test_an_option_on_the_wrong_side_of_the_command_is_told_where_to_go():
    assert "--db goes before the command" in run("audit", "--db", "x.db", status=2).stderr
    assert "Put --jobs after it" in run("--jobs", "2", "audit", status=2).stderr


def test_no_impact_on_a_hand_played_match_reads_as_an_all_clear():
    assert "Give the event of the move" in run("impact", EXAMPLES / "tournament" / "table1.json", status=2).stderr
