"""The soak's operator, who turns up at any moment with the service key or a keyboard."""

import sqlite3
from contextlib import closing

from cabinet.errors import Refusal
from cabinet.front.press_timing import GUARD_MS
from cabinet.games.registry import GAMES
from cabinet.journal import recovery
from cabinet.journal.backup import back_up
from cabinet.journal.opening import reading
from cabinet.journal.restore import restore
from cabinet.operator import reports, settings
from cabinet.translation import tr
from tests.soak.checker import credit_from
from tests.soak.verdict import require

VARIANTS = ("Jacks or Better", "Bonus Poker", "Deuces Wild", "Joker Poker, Kings")
CONTESTS = ("Straight TRACS", "Wild TRACS", "Booty TRACS", "Poker TRACS")
CHERRIES = "2 \N{MULTIPLICATION SIGN} Cherry"


class Operator:
    def __init__(self, world):
        self.world, self.visitor, self.sim = world, world.visitor, world.sim
        self.random, self.checker, self.tally = world.random, world.checker, world.tally
        self.backups = []

    def change_settings(self):
        random = self.random
        edits = (
            *[self._switch_free_play] * (12 if self.visitor.view.free_play else 1),
            self._switch_game,
            self._switch_game,
            self._switch_variant,
            self._change_coin,
            random.choice((self._change_machine_coin, self._switch_slot_game)),
            self._change_prize,
            *[self._change_currency] * (random.random() < 0.3),
        )
        random.choice(edits)()
        self.save()

    def save(self):
        if self.visitor.view.offer("save"):
            self.visitor.press("save")
            self.world.tap("confirm")
            self.tally["saves of settings"] += 1
            self._leave(at_once=self.random.random() < 0.3)
        else:
            self._leave()

    def change_settings_on_a_win(self):
        """The player is about to deal again from a win that has not been collected."""
        for _ in range(30):
            view = self.visitor.view
            if view.offer("collect"):
                self.change_settings()
                self.sim.run_for(GUARD_MS + 50)
                self.world.push("lever")
                self.tally["changes of settings on a waiting win"] += 1
                return
            wanted = (
                "deal" if view.game == "video-poker" else "games" if view.game else "video-poker"
            )
            if not view.offer(wanted):
                return
            self.visitor.press(wanted)

    def reel_slot_happenings(self):
        listed = [each.name for each in self.sim.config.games.reels.designs]
        return {self.change_a_pay_in_free_spins: 12} if "lively" in listed else {}

    def change_a_pay_in_free_spins(self):
        for _ in range(30):
            view = self.visitor.view
            if view.game == "lively" and view.table.phase == "free":
                self._open("Games", "Reel slots", "Lively", CHERRIES)
                (pay,) = self.visitor.rows[CHERRIES]
                self.visitor.press("plus" if pay == "0" else "minus")
                self.save()
                self.tally["changes of pay in free spins"] += 1
                return
            wanted = "deal" if view.game == "lively" else "games" if view.game else "lively"
            if not view.offer(wanted):
                return
            self.visitor.press(wanted)

    def test_coins(self):
        visitor, cash = self.visitor, self._taken
        self._open("Diagnostics", "Coin test")
        visitor.wait(6000)
        if visitor.rows[tr("Gate")] == [tr("Open for test coins")]:
            before = cash()
            for _ in range(self.random.randrange(1, 4)):
                taken = self._swallowed()
                self.sim.rig.insert(self.random.choice(self.world.coins[:3:2]))
                self.sim.run_for(self.random.choice((1500, 1500, 20_000)))
                if self._swallowed() == taken:
                    break
                self.tally["test coins"] += 1
            require(cash() == before, "a test coin became credit")
        self._leave(at_once=self.random.random() < 0.1)

    def test_hopper(self):
        if self.sim.rig.hopper:
            test = "Dispenser test" if self.sim.config.has_dispenser else "Hopper test"
            self._open("Diagnostics", test)
            self.world.tap(self.random.choice(("row-0", "row-1")))
            self.tally["hopper tests"] += 1
            self._leave(at_once=self.random.random() < 0.3)

    def try_the_reels(self):
        """Nothing is saved, so they must go back to the journal's result."""
        self._open("Diagnostics", "Reels")
        for _ in range(self.random.randrange(1, 5)):
            self.world.tap(self.random.choice(("plus", "minus", "down", "row-3", "row-5")))
            self.sim.run_for(self.random.choice((300, 2000)))
        self.tally["tests of the reels"] += 1
        self._leave(at_once=self.random.random() < 0.3)

    def give_credit(self):
        self._open("Machine", "Service credits", "Give service credit")
        if self.visitor.view.offer("ok"):
            self.visitor.press("next", "plus", "ok")
        self._leave()

    def pay_kept_credit(self):
        if self.visitor.view.kept_credit:
            self._open()
            if self.visitor.view.kept_credit:  # The end of free play may have been on its way.
                self.visitor.pick("Kept credit")
                self.visitor.press("confirm")
                self.tally["kept credits paid"] += 1
            self._leave()

    def finish_the_game(self):
        self.visitor.press("service")
        if self.visitor.view.offer("finish"):
            self.world.tap("finish")
            self.tally["games finished on order"] += 1
        self._leave(at_once=self.random.random() < 0.3)

    def collect(self):
        visitor, cents = self.visitor, self.random.randrange(1, 4) * 100
        closing = cents == 300 and not self.sim.disk.failing
        self._open(*(() if closing else ("Accounting", "Collect cash", "Cash box")))
        if closing:
            visitor.pick("Collect and close")
            if not visitor.view.offer("ok"):  # The storage is failing, or a count is unfinished.
                self._leave()
                return
        self.sim.run_for(self.random.choice((0, 0, 35_000)))
        visitor.enter(f"{cents / 100:.2f}")
        sound, before = not self.sim.disk.failing, self.checker.disk()["collected"]
        sound = sound and not (
            self.sim.cabinet.recorder.storage_fault or self.sim.cabinet.recorder.behind
        )
        visitor.press(*["confirm"] * (2 if closing else 1))
        if sound:
            require(self.checker.disk()["collected"] == before + cents, "a collection was lost")
            self.tally["collections"] += 1
            if self.random.random() < 0.5 and not closing:
                visitor.pick("Close the period")
                visitor.press("confirm")
        self._leave()

    def back_up(self):
        """From the command line, while the cabinet runs."""
        path = self.sim.folder.path.with_name(f"{len(self.backups)}.backup")
        text = settings.text_of(self.sim.files, self.sim.config)
        back_up(self.sim.folder, path, text)
        self.backups.append((path, self.checker.disk()))
        self.tally["backups"] += 1

    def restore(self):
        """Devices are read afresh, so the coins are first seen to; a game may be in progress."""
        if not self.backups:
            return
        self.world.attend()
        for _ in range(self.random.randrange(6)):
            self.world.play()
            self.sim.run_for(GUARD_MS + 150)
        path, totals = self.random.choice(self.backups)
        keep = self.random.random() < 0.5

        def mend():
            credit = credit_from(self.checker.disk())
            saved_as = None if keep else self.sim.files.saved_as
            restore(self.sim.folder, path, self.sim.system.now(), credit, saved_as)
            self.checker.after_restore(totals, self._meters(), credit)

        self.world.restart(self.sim.power_off, self.sim.power_on, "restores", mend)

    def recover(self):
        stop, start = self.random.choice(
            ((self.sim.power_off, self.sim.power_on), (self.sim.kill, self.sim.start))
        )

        def mend():
            credit = credit_from(self.checker.disk())
            self.random.choice((self._alter_a_record, self._alter_the_state, self._lose_commits))()
            try:
                done = recovery.recover(self.sim.folder, self.sim.system.now())
            except Refusal:
                self.tally["recoveries that asked for the credit"] += 1
                done = recovery.recover(self.sim.folder, self.sim.system.now(), credit)
            require(done, "damage went unnoticed")
            self.checker.after_recovery(self._meters(), credit)

        self.world.restart(stop, start, "recoveries", mend)

    def restock(self):
        self._open("Prizes", self.random.choice(self.sim.config.event.prize).name)
        self.visitor.enter(str(self.random.randrange(4)))
        self.save()
        self.tally["restocks"] += 1

    def _open(self, *rows):
        """A tilt that ends takes the attendant's screen with it, so this may take another turn."""
        self.sim.run_for(200)  # A key that has only just been let go is still rattling.
        self.visitor.open_menu()
        if self.visitor.view.screen_name != "menu":
            self.visitor.open_menu()
        for row in rows:
            self.visitor.pick(row)

    def _switch_free_play(self):
        self._open("Games", "Free play")

    def _switch_game(self):
        """Mostly the open one. The slot is the one that it boots into, which must stay on."""
        games = [name for name in GAMES if name != "slot"]
        off = [name for name in games if not self.sim.cabinet.policy.games[name].rules.enabled]
        playing = [name for name in games if name == self.visitor.view.game]
        name = self.random.choice(off * 2 + playing or games)
        self._open("Games", GAMES[name].title, "On offer")

    def _switch_variant(self):
        self._open("Games", "Video Poker", self.random.choice(VARIANTS), "On offer")

    def _change_coin(self):
        title = self.random.choice(("Slot TRACS", "Black TRACS", *CONTESTS))
        self._open("Games", title, "Coin")
        self.visitor.enter(self.random.choice(("0.02", "0.05", "0.10")))

    def _change_machine_coin(self):
        self._open("Games", "Coin")
        self.visitor.enter(self.random.choice(("0.02", "0.05", "0.10")))

    def _switch_slot_game(self):
        self._open("Games", "Slot TRACS", "Its four games", f"{self.random.randrange(4)}-Up")

    def _change_currency(self):
        self._open("Machine", "Currency")
        self.visitor.enter(self.random.choice("$£€"))

    def _change_prize(self):
        title = self.random.choice(CONTESTS)
        if title != "Poker TRACS" and self.random.random() < 0.4:
            self._open("Games", title, "Prize ladder")
            return
        self._open("Games", title, "Prize")
        dear = int(self.visitor.page["value"].split()[0]) > (34 if title == "Poker TRACS" else 19)
        self.visitor.press(*[self.random.choice(("minus", "minus" if dear else "plus"))] * 10)

    def _leave(self, at_once=False):
        """Walk away in the middle of the last job, or lose the power in it, or wait for it."""
        if at_once:
            self.sim.run_for(self.random.uniform(0, 3 * self.sim.disk.commit_ms))
            if self.random.random() < 0.5:
                self.world.power_cut()
        else:
            self.visitor.wait(0)
        if self.visitor.view.screen_name == "menu":
            self.world.tap("resume")

    def _taken(self):
        return self.sim.cabinet.recorder.latest.books.counted_in

    def _swallowed(self):
        return sum(acceptor.signalled_cents for acceptor in self.checker.acceptors)

    def _meters(self):
        with reading(self.sim.folder) as reader:
            meters = reports.meters(reader.state())
        # The devices know no currency, and neither does the checker.
        parts = (meters, *meters["earlier_currencies"])
        names = ("credit", *reports.TOTALS, "redeemed", "tickets_owed")
        return {name: sum(part.get(name, 0) for part in parts) for name in names}

    def _alter_a_record(self):
        self._damage("UPDATE records SET cents = cents + 4 WHERE seq = ?", back=300)

    def _alter_the_state(self):
        self._damage("UPDATE state SET crc = crc + ?", back=1)

    def _lose_commits(self):
        self._damage("DELETE FROM records WHERE seq >= ?", back=20)

    def _damage(self, statement, back):
        with closing(sqlite3.connect(self.sim.folder.journal)) as db, db:
            triggers = db.execute(
                "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'"
            ).fetchall()
            for name, _ in triggers:
                db.execute(f"DROP TRIGGER {name}")
            query = "SELECT seq FROM records ORDER BY seq DESC LIMIT ?"
            db.execute(statement, self.random.choice(db.execute(query, (back,)).fetchall()))
            for _, sql in triggers:
                db.execute(sql)
