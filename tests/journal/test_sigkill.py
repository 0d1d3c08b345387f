"""The real process, on the real disk, killed at random moments."""

import json
import shutil
import subprocess
import sys
import time
from random import Random

import pytest

from cabinet.bundle import PROFILES
from cabinet.games.registry import GAMES
from tests.visitor import Visitor, configured

PROFILE = "dg600f"  # Its coins arrive whole, so each command is one commit or none.


def kept(shown):
    return {key: shown[key] for key in ("credit", "win", "cards", "meters")}


def next_command(shown, random):
    if shown["screen"] == "lobby" or ("games" in shown["actions"] and random.random() < 0.3):
        return f"game {random.choice(list(GAMES))}"
    if shown["credit"] < 200 or random.random() < 0.1:
        return "coin 100"
    return f"press {random.choice(sorted(GAMES[shown['screen']].actions & {*shown['actions']}))}"


def play_until_killed(data, seed, random):
    """The commands sent, and the last state that the process showed, if it got so far."""
    line = [sys.executable, "-m", "cabinet", "play", "-", "--seed", str(seed), "--data", data]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*line, "--config", PROFILES / f"{PROFILE}.toml"], **pipes) as process:
        commands, shown = [], None
        if random.random() < 0.1:
            time.sleep(random.uniform(0.1, 0.5))  # While it boots.
        else:
            for _ in range(random.randint(1, 8)):
                print("show", file=process.stdin, flush=True)
                shown = json.loads(process.stdout.readline())
                commands.append(next_command(shown, random))
                print(commands[-1], file=process.stdin, flush=True)
            time.sleep(random.uniform(0, 0.002))
        process.kill()
    return commands, shown


def resumed(data, seed=0, commands=()):
    visitor = Visitor(configured(PROFILE), data, seed)
    states = [kept(visitor.show())]
    for command in commands:
        visitor.run(command)
        states.append(kept(visitor.show()))
    assert visitor.audits_clean
    visitor.leave()
    return states


@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.slow)])
def test_a_kill_leaves_the_last_step_shown_or_the_one_after_it(tmp_path, kills):
    data, random, landed = tmp_path / "data", Random(kills), []
    resumed(data)
    for seed in range(kills):
        unharmed = shutil.copytree(data, tmp_path / "copy")
        commands, shown = play_until_killed(data, seed, random)
        expected = resumed(unharmed, seed, commands)[-2:]
        (found,) = resumed(data)
        assert shown is None or kept(shown) == expected[0]
        # Going to a game takes two steps, and between them is the lobby, which has no cards.
        in_lobby = commands and commands[-1].startswith("game") and not found["cards"]
        assert found in expected or (in_lobby and found["meters"] == expected[-1]["meters"])
        if expected[0] != expected[-1]:
            landed.append(found == expected[-1])
        shutil.rmtree(unharmed)
    print(
        f"{kills} kills: {landed.count(False)} before a step's commit, {landed.count(True)} after"
    )
