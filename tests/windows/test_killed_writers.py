import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.windows.processes import environment

WRITER = """
import pathlib, sys
from ledger.system.atomic_files import whole_file
with whole_file(pathlib.Path("slow.csv"), overwrite=sys.argv[1] == "over") as draft:
    draft.write_text("rows")
    print(flush=True)
    sys.stdin.read()
"""


@contextmanager
def half_written(mode):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", WRITER, mode], env=environment(), **pipes) as writer:
        assert writer.stdout.readline()
        yield writer


def test_a_killed_writer_leaves_the_file_as_it_was():
    Path("slow.csv").write_text("earlier")
    with half_written("over") as writer:
        writer.kill()
    assert Path("slow.csv").read_text() == "earlier"
    with half_written("over"):
        pass
    assert Path("slow.csv").read_text() == "rows"


def test_a_file_that_is_made_meanwhile_is_not_replaced():
    with half_written("new") as writer:
        Path("slow.csv").write_text("somebody else's")
        assert b"is there already" in writer.communicate()[1]
    assert os.listdir() == ["slow.csv"]
    assert Path("slow.csv").read_text() == "somebody else's"
