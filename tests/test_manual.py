"""The manual's commands print what it shows, and its links lead somewhere."""

import re

import pytest

from tests.cli_runner import EXAMPLES
from tests.walkthrough import DOCS, follow

ROOT = DOCS.parent
README = ROOT / "README.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]


def text(page):
    return page.read_text("utf-8")


def anchors(page):
    prose = re.sub(r"```.*?```", "", text(page), flags=re.S)
    return [
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall(r"^#+ (.+)", prose, re.M)
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in text(page)], ids=lambda page: page.name)
def test_the_commands_of_a_page_print_what_it_shows(page):
    assert follow(page)


def test_the_organisers_guide_shows_the_sheet_that_it_imports():
    assert text(EXAMPLES / "spring-cup.csv") in text(DOCS / "organisers.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_to_one_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        assert not anchor or anchors(linked).count(anchor) == 1, f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    listed = text(README).partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in listed] == []


def test_every_page_that_the_source_names_exists():
    sources = (path for package in ("cli", "ledger", "projections") for path in (ROOT / package).rglob("*.py"))
    named = {page for path in sources for page in re.findall(r"\bdocs/[\w/-]+\.md", text(path))}
    assert named and {page for page in named if not (ROOT / page).exists()} == set()
