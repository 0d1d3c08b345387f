"""A simulated cabinet in the words of someone standing at it."""

from functools import cache

import tomlkit

from cabinet import __version__
from cabinet.bundle import PROFILES
from cabinet.config import loader
from cabinet.journal.audit import audit
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from cabinet.operator import reports
from cabinet.simulator.player import Player
from cabinet.simulator.script import Script
from cabinet.simulator.simulation import Simulation
from cabinet.simulator.stacking import read_cards

LABELS = f'serial="SIM",release="{__version__}",backend="sim"'  # Of every metric.


def profile_text(profile="cabinet", changes=None):
    """A shipped profile with dotted keys set or, given None, deleted."""
    text = (PROFILES / f"{profile}.toml").read_text()
    if not changes:
        return text
    document = _parsed(text).unwrap()
    for path, value in changes.items():
        *tables, key = path.split(".")
        table = document
        for name in tables:
            table = table.setdefault(name, {})
        table.pop(key, None) if value is None else table.update({key: value})
    return tomlkit.dumps(document)


_parsed = cache(tomlkit.parse)


def short_panel(count):
    """The changes that leave an arm and so many hold buttons."""
    extras = ("deal", "bet_one", "bet_max", "cash_out", "games")
    unwired = (*extras, *(f"hold{n}" for n in range(count + 1, 6)))
    return {f"switches.{name}": None for name in unwired} | {f"keys.{name}": [] for name in extras}


def configured(profile="cabinet", changes=None):
    config, problems = loader.parse(profile_text(profile, changes), PROFILES / profile)
    assert not problems
    return config


class Visitor(Player):
    """Everything that `show` prints is an attribute: credit, cards, actions, tilt, meters..."""

    def __init__(self, config, data, seed=1):
        super().__init__(Simulation(config, Folder(data), seed, durable=False))

    def __getattr__(self, key):
        shown = self.show()
        if key not in shown:
            raise AttributeError(key)
        return shown[key]

    def press(self, *names):
        for name in names:
            super().press(name)

    def stack(self, cards):
        self.sim.chance.cards.extend(read_cards(cards.split()))

    def next_bonus(self, lucky):
        self.sim.chance.bonuses.append(lucky)

    def run(self, script):
        """Script commands, with semicolons for line breaks."""
        Script(self, print).run(script.replace(";", "\n").splitlines(), "test")

    def open_menu(self, *rows):
        """Go through these rows from the menu's first page."""
        if self.screen == "menu":
            self.press("resume")
        self.press("service", "menu")
        for row in rows:
            self.pick(row)

    def save(self):
        """Save the menu's changes, and return what it says of that."""
        self.press("save", "confirm")
        return self.page["message"]

    @property
    def rows(self):
        return {label: values for label, *values in self.page["rows"]}

    def details(self, event):
        return [row["detail"] for row in self.log("events") if row["event"] == event]

    @property
    def lifetime(self):
        """The meters report, which has the operator's meters too."""
        return reports.meters(self.sim.cabinet.status.visible)

    def restart_with(self, changes, profile="cabinet"):
        """Cut the power, edit the settings, and switch on again."""
        self.sim.config = configured(profile, changes)
        self.sim.files.saved_as.unlink(missing_ok=True)
        self.power_cut()

    def log(self, name):
        """The rows of the history, bonuses or events report."""
        with reading(self.sim.folder) as reader:
            return list(getattr(reports, name)(reader.log("games" if name == "history" else name)))

    @property
    def events(self):
        return [row["event"] for row in self.log("events")]

    @property
    def audits_clean(self):
        return all(finding.stored == finding.rebuilt for finding in audit(self.sim.folder))
