import pytest

from cabinet.operator.pages import titles


@pytest.mark.parametrize(
    ("name", "title"),
    [("ticket-printed", "Ticket printed"), ("card1", "Card 1"), ("hopper.motor", "Hopper motor")],
)
def test_a_name_is_spelt_out(name, title):
    assert titles.of(name) == title


def test_a_title_of_its_own_comes_first():
    assert (titles.wire("lever"), titles.of("granted", titles.METERS)) == (
        "Arm",
        "Service credit given",
    )
