import json

import pytest

from cabinet.cli import main


@pytest.fixture
def command(capsys):
    """command(folder, "meters") is the exit status, the output and the messages."""

    def command(folder, *words):
        status = main([*map(str, words), "--data", str(getattr(folder, "path", folder))])
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def report(command):
    def report(folder, *words):
        status, printed, said = command(folder, *words, "--format", "json")
        assert status == 0, said
        return json.loads(printed)

    return report
