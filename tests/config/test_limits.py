"""Whatever would be slow to read is refused before it is read."""

import tomllib
from pathlib import Path

import pytest

from cabinet.config import loader
from cabinet.errors import Refusal
from tests.visitor import profile_text

EXCESSES = {
    "dotted key": ("a." * 100_000 + "a = 1", "a key of over 16 parts"),
    "quoted dotted key": ('"a" . ' * 30_000 + "a = 1", "a key of over 16 parts"),
    "header": ("[" + "a." * 100_000 + "a]", "a key of over 16 parts"),
    "inline key": ("a = { " + "a." * 100_000 + "a = 1 }", "a key of over 16 parts"),
    "brackets": ("a = " + "[" * 300 + "]" * 300, "brackets over 16 deep"),
    "list": ("a = [" + "1," * 100_000 + "]", "more than the 5,000 values"),
    "decimal": ("machine.volume = " + "9" * 5000, "a number or key of over 100 characters"),
    "hexadecimal": ("machine.volume = 0x" + "f" * 5000, "a number or key of over 100 characters"),
}


@pytest.mark.parametrize(("line", "excess"), EXCESSES.values(), ids=EXCESSES)
def test_an_excess_is_named_with_its_line(monkeypatch, line, excess):
    monkeypatch.setattr(tomllib, "loads", lambda text: pytest.fail("It reached the parser."))
    with pytest.raises(Refusal, match=f"line 4 has {excess}"):
        loader.parse(f'# "\nb = """\n"""\n{line}', Path())


def test_comments_and_strings_may_hold_anything():
    prose = "[{.,=" * 8
    text = profile_text(changes={"machine.name": prose}) + f"# {prose * 2000}"
    config, problems = loader.parse(text, Path())
    assert (config.machine.name, problems) == (prose, [])


def test_thousands_of_unknown_keys_make_one_page_and_few_searches(tmp_path, monkeypatch):
    searched = []
    monkeypatch.setattr(loader, "nearest", lambda word, known: searched.append(word))
    keys = "".join(f"key{number} = 1\n" for number in range(4000))
    (path := tmp_path / "a.toml").write_text(f'"{"k" * 100_000}" = 1\n{keys}{profile_text()}')
    with pytest.raises(Refusal) as refused:
        loader.load(path)
    lines = str(refused.value).splitlines()
    assert (len(lines), len(searched), "and 3,951 more" in lines[-1]) == (51, 50, True)
    assert max(map(len, lines)) < 500


def test_the_size_limit_counts_bytes(tmp_path):
    (path := tmp_path / "a.toml").write_text(profile_text() + "#" + "€" * 100_000, "utf-8")
    with pytest.raises(Refusal, match="limit of 256 KiB"):
        loader.load(path)


def test_text_that_is_too_long_is_not_examined_further(monkeypatch):
    monkeypatch.setattr("cabinet.name_characters.as_drawn", lambda _: pytest.fail("It takes 7 s."))
    accents = "\u0301\u0316" * 60_000
    _, problems = loader.parse(f'machine.name = "{accents}"', Path())
    assert "1 to 40 characters" in dict(problems)["machine.name"]
