import pytest

from cabinet.operator.approval import approved
from tests.stick.using import do, files_on, lines, reel_slot, theme


def install(cabinet, name):
    do(cabinet, "Install", name)
    cabinet.press("confirm")
    return cabinet.page["message"]


def turn_on(cabinet, title):
    cabinet.open_menu("Games", "Reel slots", title, "On offer")
    assert cabinet.save() == "Saved."


@pytest.mark.slow
def test_a_theme_is_then_on_the_theme_page_and_can_be_replaced_in_use(plugged, stick):
    cabinet = plugged()
    themes = cabinet.sim.folder.path / "themes"
    theme(stick / "art/pub")
    (stick / "art/pub/._logo.png").write_bytes(b"A Mac's")
    assert install(cabinet, "pub") == "Installed: themes/pub. Choose it under Machine > Theme."
    cabinet.open_menu("Machine", "Theme", "themes/pub")
    assert cabinet.save().startswith("Saved.")
    first = (themes / "pub/logo.png").read_bytes()
    theme(stick / "art/pub", "blue")
    assert install(cabinet, "pub") == "Installed: themes/pub.2. It takes effect at the next start."
    assert approved(cabinet.sim.files.saved_as).machine.theme == "themes/pub.2"
    assert files_on(themes) == [
        "pub.2/logo.png",
        "pub.2/theme.toml",
        "pub/logo.png",
        "pub/theme.toml",
    ]
    assert (themes / "pub/logo.png").read_bytes() == first


@pytest.mark.slow
def test_a_reel_slot_is_then_on_its_page_and_a_game_in_progress_outlasts_it(plugged, stick):
    cabinet = plugged()
    reel_slot(stick / "Lucky Seven.TOML", "art/wall.png")
    assert install(cabinet, "lucky").endswith("Turn it on under Games > Reel slots.")
    assert files_on(cabinet.sim.folder.path / "reels/lucky-seven") == [
        "art/wall.png",
        "lucky-seven.toml",
    ]
    turn_on(cabinet, "Lucky")
    cabinet.run("press resume; coin 100; game lucky-seven; pull")
    reel_slot(stick / "Lucky Seven.TOML", title="Luckier")
    assert "The next game plays by it" in install(cabinet, "lucky")
    assert 'lucky-seven.toml title: "Lucky" to "Luckier" (saved at the menu)' in cabinet.details(
        "setting"
    )
    cabinet.run("power-cut; game lucky-seven; pull; expect meters.games_played 2")
    assert cabinet.sim.config.games.reels.machines == ("reels/lucky-seven.2/lucky-seven.toml",)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{ 3 = 1000 }", "{ 3 = 9000 }", "over the limit of 100%"),
        ("rows = 3", "rows = 30", "rows is 30"),
        ("rows = 3", 'rows = 3\nbackdrop = "gone.png"', "gone.png is not there"),
        ("rows = 3", 'rows = 3\nbackdrop = "../up.png"', "is outside the folder"),
    ],
)
def test_a_faulty_reel_file_is_not_put_in_place(plugged, stick, old, new, words):
    cabinet = plugged()
    reel_slot(file := stick / "lucky.toml")
    file.write_text(file.read_text().replace(old, new))
    do(cabinet, "Install", "lucky")
    assert words in lines(cabinet)
    assert list(cabinet.sim.folder.path.rglob("lucky*")) == []


@pytest.mark.slow
def test_a_picture_that_will_not_decode_is_named(plugged, stick):
    cabinet = plugged()
    theme(stick / "pub")
    (stick / "pub/logo.png").write_text("not a picture")
    do(cabinet, "Install", "pub")
    assert (cabinet.page["title"], lines(cabinet)[:8]) == ("pub cannot be installed", "logo.png")


@pytest.mark.slow
def test_own_words_are_installed(plugged, stick):
    cabinet = plugged()
    (stick / "pub.po").write_text('msgid "Deal"\nmsgstr "Go"\n')
    assert install(cabinet, "pub") == "Installed: pub.po. Name it under Machine > Own words."
    assert (cabinet.sim.folder.path / "pub.po").is_file()


def test_it_never_fills_the_card_and_a_pulled_stick_leaves_nothing(plugged, stick, monkeypatch):
    cabinet = plugged()
    theme(stick / "pub")
    do(cabinet, "Install")
    cabinet.run("fault stick-pulled; choose pub")
    assert cabinet.page["message"].startswith("The stick was pulled out")
    monkeypatch.setattr(cabinet.sim.disk, "free_bytes", lambda _: 150_000_000)
    cabinet.run("fault clear; choose pub")
    assert cabinet.page["message"].endswith("it needs 201 MB, and has 150 MB.")
    assert list(cabinet.sim.folder.path.rglob("pub")) == []
