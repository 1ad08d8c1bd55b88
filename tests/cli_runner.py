"""Runs the command as a user would, in this process."""

import json
from pathlib import Path

from click.testing import CliRunner

from cli.main import matchledger

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(matchledger, [str(each) for each in arguments], input=stdin, catch_exceptions=False)
    assert status is None or result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    return [json.loads(line) for line in run(*arguments, "--json", status=status).stdout.splitlines()]
