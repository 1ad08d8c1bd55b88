import os
import subprocess
import sys

import pytest

from ledger.errors import LedgerError
from ledger.system.worker_pool import in_order
from tests.windows.processes import environment

PARENT = """
import time
from ledger.system.worker_pool import in_order
for _ in in_order(time.sleep, [0.01] * 99_999, 2):
    print(flush=True)
"""


def test_bytes_cross_the_pipes_unchanged():
    items = [b"a\r\n\x1a\n" * 50_000] * 10
    assert list(in_order(bytes.upper, items, 2)) == [item.upper() for item in items]


def test_a_worker_that_dies_is_reported():
    with pytest.raises(LedgerError, match="a worker process was stopped"):
        list(in_order(os._exit, [1] * 10, 2))


def test_workers_end_with_a_killed_parent():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT], env=environment(), **pipes) as parent:
        assert parent.stdout.readline()
        parent.kill()
        # The workers hold the same pipe for errors, so this returns only once they are gone.
        assert parent.communicate(timeout=60)[1] == b""
