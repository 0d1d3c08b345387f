import json

import pytest

from cabinet.cli import main
from cabinet.odds.cache import Cache


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return Cache(tmp_path_factory.mktemp("odds"))


@pytest.fixture
def command(capsys):
    """command("odds", "slot") is its exit status, stdout and stderr."""

    def command(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def report(command):
    """A command's JSON, when it succeeds."""

    def report(*words):
        status, out, err = command(*words, "--format", "json")
        assert status == 0, err
        return json.loads(out)

    return report
