"""Each shipped language is complete, and fits. So does one that is 40% longer than English."""

import re

import pytest
from babel.messages.pofile import read_po

from cabinet import languages
from cabinet.ui.engine import raster
from cabinet.ui.engine.drawn_text import words_on
from tests.ui import longer, text_layout
from tools import studio, words
from tools.stories import STORIES
from tools.stories.shots import SIZES

LOCALES = {"de": "de_DE", "es": "es_ES", "fr": "fr_FR", "ja": "ja_JP"}
SHIPPED = sorted(file.stem for file in languages.SHIPPED.glob("*.po"))
QUICK = "pages"
each_story = pytest.mark.parametrize(
    "story", [pytest.param(s, marks=() if s == QUICK else pytest.mark.slow) for s in STORIES]
)


def misfits(story):
    raster.load_fonts()
    sizes = [(800, 480)] if story == QUICK else SIZES
    found = {
        fault: f"{label}, at {size}: {fault}"
        for label, at in STORIES[story]()
        for size in sizes
        for fault in text_layout.faults(at(size))
    }
    return "\n".join(found.values())


def phrases(file):
    with file.open("rb") as source:
        return {message.id: message.string for message in read_po(source) if message.id}


def test_the_template_is_up_to_date():
    wanted = {message.id for message in words.screen_template() if message.id}
    assert set(phrases(languages.TEMPLATE)) == wanted, "Run: make words"


@pytest.mark.parametrize("language", SHIPPED)
def test_a_shipped_language_has_every_phrase_and_says_how_it_was_made(language):
    file = languages.SHIPPED / f"{language}.po"
    languages.check(LOCALES[language], file)
    found = phrases(file)
    missing = [each for each in phrases(languages.TEMPLATE) if not all(found.get(each) or [""])]
    assert missing == []
    assert "model-translated" in file.read_text().partition("msgid")[0]


@each_story
@pytest.mark.parametrize("language", SHIPPED)
def test_all_text_can_be_read_in_a_shipped_language(monkeypatch, language, story):
    monkeypatch.setitem(studio.EVERY_TOUR, "machine__locale", LOCALES[language])
    assert not (found := misfits(story)), found


def test_longer_is_longer():
    english = [each for each in phrases(languages.TEMPLATE) if isinstance(each, str)]
    for text in (each for each in english if re.search("[a-z]", re.sub("{.*?}", "", each))):
        plain, long = (len(re.sub("{.*?}", "", each)) for each in (text, longer.lengthened(text)))
        assert long >= 1.4 * plain - 0.01, text


@each_story
def test_longer_text_shrinks_but_is_never_clipped_or_overlapped(monkeypatch, tmp_path, story):
    longer.write_catalogue(file := tmp_path / "longer.po")
    languages.check("", file)
    monkeypatch.setitem(studio.EVERY_TOUR, "machine__catalogue", str(file))
    monkeypatch.setattr(text_layout, "SMALLEST_EM", text_layout.SMALLEST_EM / 1.5)
    assert not (found := misfits(story)), found


@pytest.mark.slow
def test_every_word_on_the_screen_comes_from_the_catalogue(monkeypatch, tmp_path):
    longer.write_catalogue(file := tmp_path / "marked.po", "«{}»".format)
    monkeypatch.setitem(studio.EVERY_TOUR, "machine__catalogue", str(file))
    monkeypatch.setitem(studio.EVERY_TOUR, "machine__locale", "ja_JP")  # Its dates have no letters.
    shots = (at for story in STORIES.values() for _, at in story())
    drawn = {text for at in shots for text in words_on(at((1920, 1080)))}
    assert len(drawn) > 500
    english = [text for text in drawn if "«" not in text and re.search("[A-Za-z]{3}", text)]
    allowed = "TRACS|The Wonderful.*|ABC|default|Return|Space|coin"  # Names, and keyboard keys.
    allowed += "|Spin to Win|Champagne|Chocolates|Badge|Weekend for .*"  # A party and its prizes.
    allowed += "|Cherry Bell|Starlight|Lucky Pets|Grandma|Old bone|Tiny"  # Reel files' own words.
    allowed += r"|Machine \d|The largest machine .*|Six reels, five rows, .*"
    allowed += r"|SIM|CROWN-02|ANCHOR-01|Crown & Anchor, .*"  # Serials, and then files.
    allowed += r"|lucky|anchor|\S+\.(toml|backup|update)|/\S+"
    assert [text for text in english if not re.fullmatch(allowed, text)] == []
