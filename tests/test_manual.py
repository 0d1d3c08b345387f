"""Every command that the manual shows is run as it is written, and every link leads somewhere."""

import io
import re
import shlex
import shutil
import sys
from datetime import datetime
from pathlib import Path

import pytest

from cabinet import places
from cabinet.cli import dispatch
from tests.journal.stores import SPIN, close_period
from tests.visitor import Visitor, configured

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOLLOWED_ELSEWHERE = ("reel-slots.md",)  # In tests/profiles, with the files that it has one write.
NEED_A_SCREEN = ("run", "doctor")
_BLOCK = re.compile(r"^```(?:sh|console)\n(.*?)^```|\n\n((?:    [^\n]*\n)+)", re.M | re.S)
_COMMAND = re.compile(
    r"^(?: *|\$ |sudo |\.venv/bin/)cabinet ([^\n]*?)(?: <<'END'\n(.*?)^END)?$", re.M | re.S
)


def examples(page):
    """The words of each, and its input."""
    for block in map("".join, _BLOCK.findall(page.read_text())):
        for line, piped in _COMMAND.findall(block):
            yield shlex.split(re.split(r" (?:>|&&) ", line)[0], comments=True), piped


WITH_EXAMPLES = {page.name: list(examples(page)) for page in PAGES if any(examples(page))}


def test_every_example_has_real_options():
    every = [words for page in WITH_EXAMPLES.values() for words, _ in page]
    assert len(every) > 50
    for words in every:
        assert dispatch._parser(words).parse_args(words).command == words[0]


@pytest.fixture
def owner(tmp_path, monkeypatch, command):
    """Someone with a cabinet that has been played, and the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(places, "INSTALLED", tmp_path / "not-installed")
    Path("config").symlink_to(ROOT / "config")
    shutil.copy("config/euro.toml", "bar.toml")
    shutil.copy(ROOT / "assets/reels/classic.toml", "mine.toml")
    cabinet = Visitor(configured(), places.data("sim"))
    cabinet.sim.system.set_clock(datetime(2027, 1, 31, 21))
    cabinet.run(f"coin 100; {SPIN}")
    for _ in range(12):
        close_period(cabinet)
    cabinet.leave()
    assert command("backup", "anchor.backup")[0] == 0
    for name in (
        "crown.backup",
        "media/usb/cabinet-20270102-090000.backup",
        "media/stick/TRACS/Anchor/Anchor-2027-01-31-2100.backup",
    ):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy("anchor.backup", name)


@pytest.mark.slow
@pytest.mark.parametrize("page", sorted(WITH_EXAMPLES.keys() - FOLLOWED_ELSEWHERE))
def test_the_examples_work(page, owner, command, monkeypatch):
    for words, piped in WITH_EXAMPLES[page]:
        here = [word.replace("/media/", "media/") for word in words]
        if words[0] in NEED_A_SCREEN:
            here[0] = "check"
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        status, _, said = command(*here)
        assert status == 0, (words, said)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", re.sub(r"(?s)```.*?```", "", page.read_text()), re.M)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
