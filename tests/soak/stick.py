"""An operator with a USB stick, which may be full, locked or pulled out."""

from cabinet.journal.backup import origin_of
from tests.soak.checker import credit_from
from tests.soak.verdict import require

FAULTS = ("stick-full", "stick-read-only", "stick-pulled")


class StickUser:
    def __init__(self, world, operator):
        self.world, self.visitor, self.sim = world, world.visitor, world.sim
        self.random, self.checker, self.tally = world.random, world.checker, world.tally
        self.operator, self.root = operator, self.sim.folder.path.with_name("stick")
        self.root.mkdir(exist_ok=True)
        self.backups = {}  # What the disk held as each was made, by its name.

    def happenings(self):
        return {
            self.write_to_a_stick: 1,
            self.back_up_to_a_stick: 0.5,
            self.load_from_a_stick: 0.4,
            self.install_from_a_stick: 0.2,
            self.restore_from_a_stick: 0.4,
        }

    def write_to_a_stick(self):
        """Whatever happens to the stick or the power, a file that is there is whole."""
        self._open()
        if self.random.random() < 0.3:
            self.sim.fail(self.random.choice(FAULTS))
        self.world.tap(f"row-{self.random.choice((0, 1, 3, 3))}")
        self.tally["writes to a stick"] += 1
        self._leave(at_once=self.random.random() < 0.5)
        for path in self.root.glob("TRACS/*/*.backup"):
            require(origin_of(path), f"{path.name} is not whole")

    def back_up_to_a_stick(self):
        self.world.attend()
        before = set(self.root.rglob("*.backup"))
        self._open("Back up")
        (path,) = set(self.root.rglob("*.backup")) - before
        self.backups[path.name] = self.checker.disk()
        self.tally["backups to a stick"] += 1
        self._leave()

    def load_from_a_stick(self):
        """Settings that it saved earlier, at any moment in a game."""
        if not any(self.root.glob("TRACS/*/*.toml")):
            self._open("Save settings")
            self._leave()
            self.operator.change_settings()
        self._choose_any("Load settings", "loads from a stick")

    def install_from_a_stick(self):
        """A reel slot over itself."""
        for design in self.sim.cabinet.config.games.reels.designs:
            if design.folder:
                source = self.sim.folder.path / design.folder / f"{design.name}.toml"
                (self.root / source.name).write_bytes(source.read_bytes())
        self._choose_any("Install", "installs from a stick")

    def restore_from_a_stick(self):
        if not self.backups:
            self.back_up_to_a_stick()
        self.world.attend()
        name = self.random.choice(sorted(self.backups))
        self._open("Restore", name)
        if self.random.random() < 0.5:
            self.visitor.pick("Keep the present settings")
        credit, start, restart = credit_from(self.checker.disk()), self.sim.start, self.sim.restart

        def check_and_start():
            granted = self.sim.cabinet.recorder.latest.books.cash.uncashable
            wanted = self.backups[name] | {"granted": self.backups[name]["granted"] + granted}
            self.checker.after_cut()
            self.checker.after_restore(wanted, self.operator._meters(), credit)
            start()
            self.checker.after_boot()
            self.tally["restores from a stick"] += 1

        self.sim.start = check_and_start
        self.sim.restart = lambda: self.checker.before_cut() or restart()
        self.visitor.press("confirm")  # It is refused during a game.
        del self.sim.start, self.sim.restart
        self._leave()

    def _choose_any(self, row, counted_as):
        self._open(row)
        if (page := self.visitor.view.page) and len(page.trail) == 2:
            self.visitor.pick(self.random.choice(page.rows).label)
            self.tally[counted_as] += "confirm" in self.visitor.actions
            self.world.tap("confirm")
        self._leave(at_once=self.random.random() < 0.3)

    def _open(self, *rows):
        self.sim.stick.plug(self.root)
        self.operator._open("USB stick", *rows)

    def _leave(self, at_once=False):
        self.operator._leave(at_once)
        self.visitor.wait(0)
        require(not self.sim.stick.mounted, "the stick was left mounted")
        self.sim.stick.plug(None)
