import ast
import pickle
import re
from functools import cache
from pathlib import Path

import click

import ledger
import projections
from cli.flags import FLAGS, with_flags
from cli.main import matchledger
from ledger.errors import BadInput, Missing
from ledger.messages import Message, Needs
from projections.desk.floor import saving, situation


@cache
def nodes_below_the_command_line():
    paths = (path for package in (ledger, projections) for path in Path(package.__file__).parent.rglob("*.py"))
    return [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def strings_below_the_command_line():
    docstrings = {node.value for _, node in nodes_below_the_command_line() if isinstance(node, ast.Expr)}
    for path, node in nodes_below_the_command_line():
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
            yield path, node.value


def flags_of(command):
    own = {flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")}
    context = click.Context(command)
    names = command.list_commands(context) if isinstance(command, click.Group) else ()
    return own.union(*(flags_of(command.get_command(context, name)) for name in names))


def test_no_string_below_the_command_line_holds_a_flag():
    flag = re.compile(rf"(?<![\w-])({'|'.join(flags_of(matchledger))})(?![\w-])")
    assert not [(file, text) for file, text in strings_below_the_command_line() if flag.search(text)]


def test_no_string_below_the_command_line_names_an_argument_in_its_text():
    assert not [(file, text) for file, text in strings_below_the_command_line() if re.search("`[a-z]", text)]


def arguments_named(*, in_floor_calls):
    nodes = nodes_below_the_command_line()
    own = (node for path, node in nodes if (path.parent == Path(situation.__file__).parent) == in_floor_calls)
    calls = (node for node in own if isinstance(node, ast.Call) and ast.unparse(node.func) in ("Argument", "Needs"))
    return {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}


def test_each_argument_that_a_floor_call_names_is_a_real_field_since_no_command_makes_one():
    parts = [*vars(situation).values(), *vars(saving).values()]
    fields = {field for part in parts for field in getattr(part, "__struct_fields__", ())}
    named = arguments_named(in_floor_calls=True)
    assert "cards" in named
    assert not named - fields


def test_each_argument_that_a_message_names_has_a_real_flag():
    named = arguments_named(in_floor_calls=False)
    assert "as_id" in named
    # Only a form chooses a call's parts from lists.
    assert named - FLAGS.keys() == {"card", "source", "place"}
    assert not set(FLAGS.values()) - flags_of(matchledger)


def test_a_problem_comes_back_from_a_worker_whole():
    error = BadInput([Missing("`a`.csv", "", "the order is unclear", Message("Give it", Needs("date_order", "dmy")))])
    back = pickle.loads(pickle.dumps(error))
    assert back.problems == error.problems
    assert with_flags(str(back)) == "`a`.csv: the order is unclear. Give it (--date-order dmy)"
    assert str(back) == "`a`.csv: the order is unclear. Give it (`date_order dmy`)"
