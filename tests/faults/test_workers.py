import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import pytest

from ledger.errors import LedgerError, NotFound
from ledger.system.worker_pool import in_order
from tests.faults.processes import PATIENCE
from tests.windows.processes import environment

INHERITED = []
# With no guard for __main__, as people write scripts.
SCRIPT = """
import sys, threading, time
from ledger.system.worker_pool import in_order
threading.Thread(target=time.sleep, args=[999], daemon=True).start() if sys.argv[1] == "threaded" else None
try:
    for number, _ in enumerate(in_order(time.sleep, [0.01] * 99_999, 2)):
        print("working", flush=True) if number == 3 else None
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.fixture(params=["alone", "threaded"])
def parent(request):
    over = threading.Event()
    thread = threading.Thread(target=over.wait)
    if request.param == "threaded":
        thread.start()
    yield request.param
    over.set()
    if request.param == "threaded":
        thread.join()


def die_while_answering(item):
    whole = pickle.dumps

    def half(*arguments):
        threading.Timer(0.05, os._exit, [1]).start()
        return whole(*arguments)[:6]

    pickle.dumps = half
    return item


def refuse_five(item):
    if item == 5:
        raise NotFound("no five")
    return item


def inherited(_):
    return len(INHERITED)


def test_a_worker_that_dies_in_the_middle_of_an_answer_is_no_hang(parent):
    with pytest.raises(LedgerError, match="a worker process was stopped"):
        list(in_order(die_while_answering, range(20), 2))


def test_large_items_come_back_in_order(parent):
    items = [bytes([97 + number]) * 300_000 for number in range(20)]
    assert list(in_order(bytes.upper, items, 3)) == [item.upper() for item in items]


def test_a_refusal_comes_in_its_place(parent):
    results = in_order(refuse_five, range(20), 2)
    assert [next(results) for _ in range(5)] == [0, 1, 2, 3, 4]
    with pytest.raises(NotFound, match="no five"):
        next(results)


@pytest.mark.parametrize("parent", ["threaded"], indirect=True)
def test_a_parent_with_threads_is_not_forked(parent, monkeypatch):
    monkeypatch.setattr(sys.modules[__name__], "INHERITED", [1])
    assert set(in_order(inherited, range(8), 2)) == {0}


def test_stopping_early_does_not_wait_for_the_work(parent):
    results = in_order(time.sleep, [0, *[9999] * 9], 2)
    assert next(results) is None
    results.close()


@pytest.mark.parametrize("kind", ["alone", "threaded"])
@pytest.mark.parametrize("stop", ["kill", "ctrl-c"])
def test_workers_end_quietly_with_their_parent(kind, stop, tmp_path):
    (tmp_path / "script.py").write_text(f"import signal; signal.signal(2, signal.default_int_handler){SCRIPT}")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([sys.executable, "script.py", kind], env=environment(), **pipes) as process:
        assert process.stdout.readline() == "working\n"
        process.kill() if stop == "kill" else os.killpg(process.pid, signal.SIGINT)
        # The workers hold the same pipe for errors, so this returns only once they are gone.
        assert process.communicate(timeout=PATIENCE) == ("" if stop == "kill" else "stopped\n", "")
