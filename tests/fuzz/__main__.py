"""The long run, guided by coverage: `python -m tests.fuzz READER SECONDS [SAMPLE...]`. It needs atheris.

It goes on after a fault, keeps one input for each place that failed, and exits with 1 if there was any.
"""

import os
import pkgutil
import random
import signal
import sys
import tempfile
import time
import traceback
from importlib import import_module
from pathlib import Path

from tests.fuzz import READERS

HANG_SECONDS = 20
LARGEST = 1 << 18


class Run:
    def __init__(self, target, seconds, folder):
        self.target, self.folder, self.began, self.seconds = target, folder, time.monotonic(), seconds
        self.tried, self.read, self.faults = 0, 0, set()

    def one(self, data):
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            self.read += self.target.holds(self.folder, data)
        except Exception as error:
            self.keep(data, error)
        self.tried += 1
        if time.monotonic() - self.began > self.seconds:
            self.finish()

    def keep(self, data, error):
        places = tuple((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[-2:])
        if places not in self.faults:
            self.faults.add(places)
            kept = self.folder / f"fault{len(self.faults)}-{self.target.file}"
            kept.write_bytes(data)
            print(f"FAULT {kept}\n{''.join(traceback.format_exception(error, limit=-4))}", flush=True)

    def finish(self):
        spent = f"{time.monotonic() - self.began:.0f} s ({time.process_time():.0f} s of CPU)"
        print(f"{self.tried:,} inputs in {spent}: {self.read:,} read, {len(self.faults)} faults", flush=True)
        # libFuzzer never returns, and has no exit status for faults that it was not told of.
        os._exit(1 if self.faults else 0)


def hang(*_):
    raise AssertionError(f"no answer in {HANG_SECONDS} seconds")


def main(reader, seconds, *samples):
    import atheris

    with atheris.instrument_imports(include=["ledger", "projections"]):
        for package in map(import_module, ("ledger", "projections")):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                import_module(module.name)
    target = import_module(f"tests.fuzz.{reader}").TARGET
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{reader}-"))
    (corpus := folder / "corpus").mkdir()
    for number, data in enumerate([*target.samples(), *(Path(sample).read_bytes() for sample in samples)]):
        (corpus / str(number)).write_bytes(data)

    def mutate(data, most, seed):
        return target.changed(random.Random(seed), data, lambda some: atheris.Mutate(some, len(some) + 64))[:most]

    signal.signal(signal.SIGVTALRM, hang)
    options = [f"-max_len={LARGEST}", f"-artifact_prefix={folder}/", "-cross_over=0"]
    atheris.Setup([sys.argv[0], str(corpus), *options], Run(target, int(seconds), folder).one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in READERS or not sys.argv[2].isdecimal():
        sys.exit(f"{__doc__}\nREADER is one of: {', '.join(READERS)}")
    main(*sys.argv[1:])
