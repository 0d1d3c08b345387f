import pytest


@pytest.fixture
def stick(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    return folder


@pytest.fixture
def plugged(build, stick):
    """Like `build`, with the stick plugged in."""

    def plugged(*args, **options):
        cabinet = build(*args, **options)
        cabinet.sim.stick.plug(stick)
        return cabinet

    return plugged
