"""Any document can be rewritten as any other, as the steps of later formats may need."""

from random import Random

import pytest

from cabinet.config import syntax
from cabinet.config.rewrite import rewritten
from tests.config.styles import Writer


def table(random, depth=0):
    return {name: value(random, depth) for name in random.sample("ABC", random.randint(0, 3))}


def value(random, depth):
    kind = random.choice(("table", "table", "rows", "list", "plain")) if depth < 3 else "plain"
    if kind == "table":
        return table(random, depth + 1)
    if kind == "rows":
        return [table(random, depth + 1) for _ in range(random.randint(1, 3))]
    if kind == "list":
        return [value(random, 3) for _ in range(random.randint(0, 3))]
    return random.choice((0, 1, True, 1.5, "", "a # ] }", 'it\'s "so"\n'))


@pytest.mark.parametrize("seeds", [range(200), pytest.param(range(10_000), marks=pytest.mark.slow)])
def test_any_document_becomes_any_other_with_its_comments(seeds):
    for seed in seeds:
        random = Random(seed)
        text, wanted = (writer := Writer(random)).file(table(random)), table(random)
        written = rewritten(text, wanted)
        assert syntax.loads(written) == wanted, seed
        assert sorted(syntax.comments(written)) == sorted(writer.comments), seed
        assert rewritten(written, wanted) == written, seed
