import os

import pytest

from tests.stores import cluster, db, postgres  # noqa: F401


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test has its own folder, ledger and signing key, and none of the developer's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MATCHLEDGER_HOME", str(tmp_path / "home"))
    for name in ("MATCHLEDGER_DB", "MATCHLEDGER_CARDS", "MATCHLEDGER_JUDGE"):
        monkeypatch.delenv(name, raising=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """In CI nothing may be missing, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
