"""An owner's catalogue, as people really save one, and whatever is wrong in it."""

from random import Random

import pytest

from cabinet import languages
from cabinet.errors import Refusal
from cabinet.games.registry import GAMES
from cabinet.languages import files
from cabinet.languages.catalogue import in_english, tr_stored
from cabinet.translation import tr, tr_plural
from cabinet.ui.engine.drawn_text import words_on
from tools.stand_in_updater import StandInUpdater

DUTCH = """
msgid "Spin"
msgstr "Draai"

msgid "Accounting"
msgstr "Boekhouding"

msgid "Add {amount} to play"
msgstr "Nog {amount}"

msgid "Flush of rareness {rareness}"
msgstr "Flush, zeldzaamheid {rareness}"
"""
POLISH = """
msgid "{count} coin"
msgid_plural "{count} coins"
msgstr[0] "moneta"
msgstr[1] "{count} monety"
msgstr[2] "{count} monet"
"""


def saved(folder, text, name="mine.po"):
    (file := folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return file


def speaking(build, file, locale="nl_NL"):
    return build(changes={"machine.locale": locale, "machine.catalogue": str(file)})


@pytest.mark.parametrize(
    "text", [DUTCH, "\ufeff" + DUTCH.lstrip().replace("\n", "\r\n"), DUTCH.replace('"\n', '"  \n')]
)
def test_an_owner_adds_a_language_and_the_rest_stays_english(build, tmp_path, text):
    cabinet = speaking(build, saved(tmp_path, text))
    cabinet.insert(25)
    assert {"Draai", "Nog $\u00a00,15", "Cash out"} <= set(words_on(cabinet.frame()))


def test_a_script_chooses_a_row_in_either_language_and_the_journal_stays_english(build, tmp_path):
    cabinet = speaking(build, saved(tmp_path, DUTCH))
    cabinet.run("coin 100; stack RS RS RS BT; pull; press card1; press card2; press card3")
    for name in ("Accounting", "boekhouding"):
        cabinet.open_menu(name)
        assert cabinet.page["title"] == "Boekhouding"
    cabinet.open_menu("Recall")
    assert cabinet.page["note"] == "Flush, zeldzaamheid 1"
    assert cabinet.log("history")[0]["result"] == "Flush of rareness 1"


@pytest.mark.parametrize("locale", ["de_DE", "es_ES", "fr_FR", "ja_JP"])
def test_every_setting_of_the_games_can_be_chosen_by_its_english_label(build, locale):
    pages = [("Games",), *(("Games", game.title) for game in GAMES.values()), ("Machine",)]

    def labels(cabinet):
        for page in pages:
            cabinet.open_menu(*page)
            yield from (label for label, *_ in cabinet.page["rows"])

    english = list(labels(build()))
    translated = list(labels(build(changes={"machine.locale": locale})))
    assert "Prize ladder" in english
    assert "Prize ladder" not in translated
    for wanted, label in zip(english, translated, strict=True):
        assert wanted in in_english(label)


def test_plurals_and_numbers_follow_the_locale(tmp_path):
    languages.use_language("pl_PL", saved(tmp_path, POLISH))
    counted = [tr_plural("{count} coin", "{count} coins", n) for n in (1, 2, 5, 22)]
    assert counted == ["moneta", "2 monety", "5 monet", "22 monety"]
    assert (
        tr("{n:,} and {x:.1%}, {word}", n=12345, x=0.5, word="a.b") == "12\u00a0345 and 50,0%, a.b"
    )


def test_what_is_stored_and_unknown_stays_as_it_is(tmp_path):
    languages.use_language("nl", saved(tmp_path, DUTCH))
    assert tr_stored("Flush of {braces}") == "Flush of {braces}"


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("Nog {bedrag}", "must have the same places in braces: {amount}"),
        ("Nog wat", "must have the same places in braces: {amount}"),
        ("Nog {amount.__class__}", "must have the same places"),
        ("Nog {amount:99999999}", "must have the same places"),
        ("Nog {amount", "has a brace without its partner"),
        ("Nog\\t{amount}", "has a tab"),
        ("{amount}" + "g" * 1000, "is over the limit of 1,000 characters"),
    ],
)
def test_a_bad_entry_is_named_and_left_in_english(build, command, tmp_path, translation, fault):
    file = saved(tmp_path, DUTCH.replace("Nog {amount}", translation))
    settings = saved(tmp_path, '[machine]\nfree_play = true\ncatalogue = "mine.po"', "mine.toml")
    status, _, said = command("check", "--config", settings)
    assert status == 1
    assert f'mine.po, line 8: the translation of "Add {{amount}} to play" {fault}' in said
    cabinet = speaking(build, file, locale="")
    cabinet.insert(25)
    assert {"Draai", "Add $0.15 to play"} <= set(words_on(cabinet.frame()))


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (None, "cannot be read"),
        (DUTCH.encode("utf-16"), "is not UTF-8"),
        (b"Spin = Draai", "line 1: this is not how a .po file is written"),
        (b"#" * (files.MAX_BYTES + 1), "is over the limit"),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;\\n"', "not a .po file that can"),
    ],
    ids=["missing", "utf-16", "not-po", "huge", "plural-rule"],
)
def test_a_bad_file_is_named_and_stops_no_cabinet(build, tmp_path, content, fault):
    file = tmp_path / "mine.po" if content is None else saved(tmp_path, content)
    with pytest.raises(Refusal, match=fault):
        languages.check("", file)
    assert "Spin" in words_on(speaking(build, file, locale="").frame())


def test_no_damage_to_a_file_gets_past_its_reader(tmp_path):
    random, refused, whole = Random(1), 0, DUTCH + POLISH
    for _ in range(300):
        at = random.randrange(len(whole))
        text = (
            whole[:at] + random.choice(['"', "{", "}", "\n", "[", "\\", "9", ""]) + whole[at + 1 :]
        )
        try:
            files.read(file := saved(tmp_path, text), "pl")
        except Refusal:
            refused += 1
        languages.use_language("pl", file)
        assert "$1" in tr("Add {amount} to play", amount="$1")
        assert tr_plural("{count} coin", "{count} coins", 5)
    assert 0 < refused < 300


def test_a_command_starts_a_catalogue_that_check_accepts(command, tmp_path):
    settings = saved(tmp_path, '[machine]\nfree_play = true\nlocale = "pl_PL"\n', "mine.toml")
    status, printed, _ = command("new-words", tmp_path / "polski.po", "--config", settings)
    assert (status, printed) == (0, 'catalogue = "polski.po"\n')
    assert 'msgstr[2] ""' in (tmp_path / "polski.po").read_text()
    settings.write_text(settings.read_text() + printed)
    assert command("check", "--config", settings)[0] == 0
    assert command("new-words", tmp_path / "polski.po", "--config", settings)[0] == 1


def test_a_drivers_advice_is_shown_in_the_language_and_stored_in_english(build):
    cabinet = build(changes={"machine.locale": "de_DE"})
    for _ in range(5):
        cabinet.run("signal coin 200; wait 1")
    assert "Impulse von 200 ms wurden nicht gutgeschrieben." in " ".join(cabinet.view.notice.lines)
    assert "Pulses of 200 ms earned nothing." in cabinet.details("acceptor-fault")[0]


def test_the_menu_changes_the_language_at_once(cabinet):
    assert "Welcome to TRACS" in words_on(cabinet.frame())
    cabinet.open_menu("Machine", "Language", "Deutsch (Deutschland)")
    cabinet.save()
    cabinet.press("resume")
    assert "Willkommen bei TRACS" in words_on(cabinet.frame())
    cabinet.press("help")
    assert any(each.startswith("Bei perfektem Spiel") for each in words_on(cabinet.frame()))


def test_an_updates_stage_and_the_cause_of_its_failure_are_translated(build):
    cabinet = build(changes={"machine.locale": "de_DE"})
    cabinet.sim.updater = updater = StandInUpdater()
    updater.begin()
    updater.reach("installing")
    cabinet.power_cut()
    assert "Schritt 2 von 4: Installieren" in cabinet.view.notice.lines
    too_old = "The bundle is of release 0.1.0, and this cabinet has 0.2.0 already."
    updater.reach("failed", "The bundle was refused.", too_old)
    cabinet.wait(2000)
    assert list(cabinet.page["figure"]["lines"][:2]) == [
        "Das Paket wurde abgelehnt.",
        "Das Paket hat Version 0.1.0, und dieser Automat hat schon 0.2.0.",
    ]
