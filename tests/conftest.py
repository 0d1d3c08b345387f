"""`cabinet` is someone at the default machine; `build` makes any other."""

import os
from itertools import count

import pytest
from hypothesis import Phase, settings

from cabinet import theme
from cabinet.cli import main
from cabinet.languages import use_language
from cabinet.ui.engine.memos import forget_art
from tests.visitor import Visitor, configured

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command sets it.
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
# No shrinking: on a whole cabinet it takes minutes, and the failing example replays as it is.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, phases=[Phase.generate]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_folders(tmp_path_factory):
    """No test reads or leaves anything in the developer's home."""
    home = tmp_path_factory.mktemp("home")
    os.environ["XDG_DATA_HOME"] = str(home / "data")
    os.environ["XDG_CACHE_HOME"] = str(home / "cache")


@pytest.fixture(autouse=True)
def _english():
    """A cabinet's language is the whole process's."""
    yield
    if use_language("", None):
        forget_art()


@pytest.fixture(autouse=True)
def _same_theme():
    """So is its theme. One that a wider fixture chose is left alone."""
    before = theme.in_use()
    yield
    if theme.in_use() is not before:
        theme._in_use = before


@pytest.fixture
def build(tmp_path):
    """build("hopper", {"limits.credit_cents": 100}) is that profile with those settings."""
    visitors, numbers = [], count()

    def build(profile="cabinet", changes=None, data=None, seed=1):
        data = data or tmp_path / f"data{next(numbers)}"
        visitors.append(Visitor(configured(profile, changes), data, seed))
        return visitors[-1]

    yield build
    for visitor in visitors:
        visitor.leave()


@pytest.fixture
def cabinet(build):
    return build()


@pytest.fixture
def command(capsys):
    """command("odds") is the exit status, the output and the messages."""

    def command(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return command
