"""The product as users get it: installed outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES

ROOT = EXAMPLES.parent


def call(*command, status=0):
    done = subprocess.run([str(each) for each in command], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def wheel():
    call(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", ROOT)
    return next(Path("dist").glob("*.whl"))


def git_url():
    """A repository of the files as they are now, so that the test needs no commit."""
    for name in ("ledger", "projections", "cli"):
        shutil.copytree(ROOT / name, f"repository/{name}", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, "repository")
    git = ("git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "."), ("commit", "-m", "All")):
        call(*git, *step)
    return f"git+{Path('repository').absolute().as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_runs_the_main_job(source):
    call(sys.executable, "-m", "venv", "--without-pip", "own")
    call(sys.executable, "-m", "pip", "--python", "own/bin/python", "install", "--quiet", "--no-compile", source())
    product = Path("own/bin/matchledger").absolute()
    call(product, "import", EXAMPLES)
    assert "1204.3b" in call(product, "audit", status=1)
    assert "Rule 1204.3b: " in call(product, "why", "ciel", "ciel2")
    assert "<script" in call(product, "export", "ciel", "--format", "html")
    call(product, "export", "--format", "parquet", "-o", "events.parquet", status=2)
