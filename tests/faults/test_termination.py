import os
import signal
from pathlib import Path

import pytest

from tests.cli_runner import run
from tests.faults.processes import ended, started, until
from tests.organiser import duel


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it")
def test_a_terminated_export_leaves_no_file():
    for number in range(200):
        duel(f"r/{number}.json", ("kai_plays", f"p{number}"))
    run("import", "r", "--jobs", 1)
    with started("export", "-o", "out.csv", "--jobs", 1) as process:
        until(lambda: any(Path().glob(".*.part")), process)
        process.send_signal(signal.SIGTERM)
        assert "stopped" in ended(process, 130)
    assert not [*Path().glob("*out.csv*"), *Path().glob(".*.part")]
