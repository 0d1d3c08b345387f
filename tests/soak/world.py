"""One seeded life of a cabinet: careless players, an operator, failing devices and power."""

from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cabinet.config.panel import HOLDS
from cabinet.front.button_map import EXTRAS
from cabinet.front.press_timing import GUARD_MS
from cabinet.machine.payout_states import HopperInDoubt
from cabinet.rules.game import game_and_variant
from cabinet.simulator.twins.hopper import RUNAWAY_COINS
from cabinet.simulator.twins.reels import HAND_TURN_MS
from tests.games.every import LIVELY
from tests.soak import modes, video_poker
from tests.soak.checker import Checker
from tests.soak.operator import Operator
from tests.soak.reels import ReelPlay
from tests.soak.stick import StickUser
from tests.soak.teacher import Pupil
from tests.soak.verdict import require
from tests.visitor import Visitor, configured

LOCK_OUT = {"pin": 27}
# Shipped profiles with other games, or another acceptor. No two of the trains add up to a third.
REFITS = {
    "teacher": ("hopper", {"trainer.teacher": True, "machine.start_game": "video-poker"}),
    "reel-slots": (
        "hopper",
        {"games.reels.machines": ["starlight", str(LIVELY)], "machine.start_game": "lively"},
    ),
    "pulse-table": (
        "hopper",
        {
            "pulse_acceptor.pulse_cents": None,
            "pulse_acceptor.coins": {"4": 25, "5": 5, "6": 100, "7": 10},
        },
    ),
    "dg600f-table": (
        "dg600f",
        {
            "serial_acceptor.unit_cents": None,
            "serial_acceptor.coins": {"1": 100, "2": 25, "3": 10, "99": 5},
        },
    ),
    "coin-switches": (
        "cabinet",
        {
            "pulse_acceptor": None,
            "coin_switch": [
                {"signal": {"pin": 17}, "lock_out": LOCK_OUT, "cents": 5},
                {"signal": {"pin": 18}, "lock_out": LOCK_OUT, "cents": 25, "dead_ms": 60},
                {"signal": {"pin": 19, "active": "high"}, "lock_out": LOCK_OUT, "cents": 100},
            ],
        },
    ),
}
PROFILES = (
    "cabinet",
    "dg600f",
    "hopper",
    "cctalk",
    "quarters",
    "euro",
    "tickets",
    "party",
    "reels",
    "trainer",
    *REFITS,
)
SLUG = 7
BUTTONS = (*HOLDS, *EXTRAS, "lever")
ABANDON_S = 20
SETTINGS = {
    "limits.credit_cents": 1000,
    "limits.hand_pay_above_cents": 600,
    "machine.speed": 300,
    "machine.abandon_after_s": ABANDON_S,
    "machine.attract_after_s": 10,
    "machine.menu_timeout_s": 30,
    **video_poker.SETTINGS,
}
CCTALK_VARIETY = {
    "cctalk.checksum": ("sum", "crc"),
    "cctalk.echo": ("auto", "on", "off"),
    "cctalk.hopper.dispense": ("key", "serial"),
}
BELL = {"name": "bell", "output": {"pin": 26}, "seconds": 30, "most_on_s": 4, "most_duty": 5}
REELS_VARIETY = {
    "signal_output": ([BELL | {"win_at_least": 0}], [BELL | {"win_at_least": 3}]),
    "light_strip.pixels": (6,),
    "stepper_reels.running_ms": (18, 18, 16),
}
VARIETY = {
    "cctalk": CCTALK_VARIETY,
    "euro": CCTALK_VARIETY,
    "reels": REELS_VARIETY,
    "trainer": modes.ACCEPTOR,
}


def live(seed, events, profile=None, favoured=""):
    """Returns a tally of what happened, or raises `Unexplained`. `favoured` names a happening."""
    with TemporaryDirectory() as scratch:
        random, profile = Random(seed), profile or PROFILES[seed % len(PROFILES)]
        choices = (VARIETY | modes.VARIETY).get(profile, {})
        changes = SETTINGS | {key: random.choice(values) for key, values in choices.items()}
        shipped, refit = REFITS.get(profile, (profile, {}))
        config = configured(shipped, changes | refit)
        world = World(Visitor(config, Path(scratch, "data"), seed), random)
        for happen in world.happenings:
            world.happenings[happen] *= 10 if happen.__name__ == favoured else 1
        try:
            return world.run(events)
        finally:
            world.sim.kill()


class World:
    def __init__(self, visitor, random):
        self.visitor, self.sim, self.random = visitor, visitor.sim, random
        self.checker = Checker(self.sim)
        self.tally = Counter()
        self.coins = sorted({cents for each in self.sim.rig.acceptors for cents in each.coins})
        if line := self.sim.rig.cctalk:  # It garbles, drops and delays this share of exchanges.
            line.random.seed(random.random())
            line.noise = random.choice((0, 0.03, 0.1))
        operator = Operator(self)
        self.happenings = {
            self.play: 600,
            self.mash: 60,
            self.coin: 110,
            self.coin_rush: 0.7,
            self.noise: 90,
            self.cash_out: 14,
            self.service_key: 12,
            self.fault: 14,
            self.mend: 10,
            self.door: 2,
            self.power_cut: 9,
            self.cut_in_mid_commit: 3,
            self.cut_in_mid_payout: 6,
            self.cut_in_mid_coin: 3,
            self.crash: 4,
            self.attend: 8,
            self.walk_away: 3,
            operator.change_settings: 5,
            operator.change_settings_on_a_win: 4,
            **operator.reel_slot_happenings(),
            **Pupil(self).happenings(),
            operator.test_coins: 1.5,
            operator.test_hopper: 1,
            operator.give_credit: 0.5,
            operator.pay_kept_credit: 2,
            operator.finish_the_game: 2,
            operator.collect: 1,
            operator.back_up: 1.5,
            operator.restore: 0.7,
            operator.recover: 1,
            **modes.Modes(self).happenings(operator),
            **video_poker.VideoPokerPlay(self).happenings(),
            **ReelPlay(self).happenings(operator),
            **StickUser(self, operator).happenings(),
        }

    def run(self, events):
        happenings, weights = zip(*self.happenings.items(), strict=True)
        for happen in self.random.choices(happenings, weights, k=events):
            happen()
            self.sim.run_for(self.random.choice((0.5, 3, 20, 270, 400, 700)))
            self.sim.cabinet.front.sounds.clear()
        self.attend()
        require(self.visitor.audits_clean, "the audit disagrees")
        games = self.sim.cabinet.status.visible.books.cash.accounts
        played = {f"games of {name}": meters["games_played"] for name, meters in games.items()}
        unknowable = {f"cents unknowable: {why}": n for why, n in self.checker.unknowable.items()}
        money = {f"cents of {meter}": cents for meter, cents in self.checker.ever().items()}
        counts = {"events": events, "stakes held to the settings": self.checker.stakes.checked}
        counts |= self.checker.reel_wins.counts
        for mode in self.checker.modes:
            counts |= mode.tally()
        return self.tally + Counter(counts | played | unknowable | money)

    def play(self):
        view = self.visitor.view
        live = [offer for offer in view.offers if offer.enabled]
        if view.screen_name == "attendant":
            self.random.choice((self.decide, self.decide, self.mend))()
        elif view.notice and self.random.random() < 0.9:
            self.random.choice((self.service_key, self.mend, self.mash, self.coin))()
        elif view.screen_name == "menu":
            self.tap("resume")
        elif view.offer("games") and self.random.random() < 0.2:
            self.tap("games")  # Or a game with many buttons would keep the player for ever.
        elif view.screen_name == "lobby" and view.games:  # So that a short soak plays them all.
            accounts = self.sim.cabinet.status.visible.books.cash.accounts
            played = {game_and_variant(account)[0] for account in accounts}
            names = [each.name for each in view.games]
            self.tap(self.random.choice([each for each in names if each not in played] or names))
        elif view.arm and self.random.random() < 0.5:
            self.push("lever")
        elif choices := [o.action for o in live if o.action not in ("cash-out", "help")]:
            self.tap(self.random.choice(choices))
        else:
            self.tap("")

    def walk_away(self):
        """Unless a tilt or the staff are in the way, the game must end and block nobody."""
        self.sim.run_for(1000 * ABANDON_S / 2)
        view, playing = self.visitor.view, self.sim.cabinet.status.visible.round
        if self.random.random() < 0.2:  # Somewhere in the countdown or the finishing.
            self.sim.run_for(1000 * ABANDON_S / 2 + self.random.uniform(-800, 800))
            self.power_cut()
        elif (
            playing and view.screen_name in (view.game, "help", "teacher") and not self.sim.failing
        ):
            self.visitor.wait(1000 * ABANDON_S + 15_000)
            stuck = self.sim.cabinet.status.visible.round and not self.visitor.view.notice
            require(not stuck, f"an abandoned game of {view.game} was never finished")
            self.tally["games abandoned"] += 1

    def mash(self):
        if self.visitor.view.screen_name not in ("attendant", "menu"):
            self.push(self.random.choice([b for b in BUTTONS if b in self.sim.rig.switches]))

    def coin(self):
        self.sim.rig.insert(self.random.choice((*self.coins[:-1], *self.coins[-2:], SLUG)))

    def coin_rush(self):
        """Enough coins and slugs, with no rest, to take an event counter all the way round."""
        for _ in range(260):
            self.sim.rig.insert(self.random.choice((self.coins[0], SLUG)))
            self.sim.run_for(150)

    def noise(self):
        """A spike on any line, or bytes that are no frame."""
        rig, clock, random = self.sim.rig, self.sim.clock, self.random
        if rig.socket and random.random() < 0.5:
            rig.socket.send(bytes(random.choice((0, 0xAA, 0xFF, 0x80)) for _ in range(3)))
            return
        wire, width_ms = random.choice(list(rig.inputs.values())), random.uniform(0.01, 1.5)
        if clock.due_ms > clock.now_ms + width_ms:
            was_active = rig.header.active(wire)
            rig.header.drive(wire, not was_active)
            clock.after(width_ms, lambda: rig.header.drive(wire, was_active))
            self.sim.run_for(width_ms)

    def cash_out(self):
        """Finish the game in hand first, as a player must."""
        for _ in range(40):
            view = self.visitor.view
            if view.notice or view.offer("cash-out") or view.offer("games"):
                break
            self.play()
            self.sim.run_for(GUARD_MS + 150)
        if self.visitor.view.screen_name != "attendant":
            self.sim.run_for(GUARD_MS)
            self.tap("cash-out")

    def service_key(self):
        if self.visitor.view.notice:
            self.push("service")

    def fault(self):
        self.fail(self.random.choice(self.sim.faults))

    def fail(self, fault):
        if fault == "reel-nudged":
            self.checker.reels.nudged(2 * HAND_TURN_MS)
        if fault == "hopper-runaway":
            self.checker.ran_away(RUNAWAY_COINS)
        self.sim.fail(fault)
        self.checker.watch()
        self.tally["faults"] += 1

    def mend(self):
        self.sim.mend()
        self.sim.switch("door", False)

    def door(self):
        self.sim.switch("door", True)

    def power_cut(self):
        self.restart(self.sim.power_off, self.sim.power_on, "power cuts")

    def crash(self):
        self.restart(self.sim.kill, self.sim.start, "crashes of the program alone")

    def cut_in_mid_commit(self):
        self.play()
        self.sim.run_for(self.random.uniform(0, self.sim.disk.commit_ms))
        self.power_cut()

    def cut_in_mid_payout(self):
        self.cash_out()
        self.sim.run_for(self.random.uniform(0, 1200))
        self.random.choice((self.power_cut, self.crash))()

    def cut_in_mid_coin(self):
        self.coin()
        self.sim.run_for(self.random.uniform(0, 1000))
        self.random.choice((self.power_cut, self.crash))()

    def restart(self, stop, start, what, meanwhile=lambda: None):
        self.tally[what] += 1
        self.tally[f"{what} in mid-commit"] += self.sim.cabinet.recorder.behind
        self.tally[f"{what} in mid-payout"] += self.sim.cabinet.outputs.order is not None
        self.checker.before_cut()
        stop()
        self.checker.after_cut()
        meanwhile()
        self.sim.run_for(self.random.choice((200, 2000)))
        start()
        self.checker.after_boot()
        self.sim.run_for(self.random.choice((1, 500, 2100, 2100, 2100)))

    def decide(self):
        """An honest attendant, who looks in the tray before saying what fell."""
        view, payout = self.visitor.view, self.sim.cabinet.status.visible.payout
        choices = [
            o.action for o in view.offers if o.enabled and o.action not in ("menu", "coin-fell")
        ]
        if isinstance(payout, HopperInDoubt):
            if self.sim.cabinet.recorder.behind or self.sim.rig.hopper.busy:
                return
            if self.checker.uncounted_coins() > 0:
                choices = ["coin-fell"]
        if choices:
            self.tap(self.random.choice(choices))

    def attend(self):
        """Mend everything, settle what is owed, and check the money."""
        visitor = self.visitor
        self.mend()
        visitor.wait(3000)
        for _ in range(30):
            if not visitor.view.notice:
                break
            visitor.press("service")
            self.decide()
            visitor.wait(1000)
        require(not visitor.view.notice, f"the attendant cannot clear {visitor.view.notice}")
        self.checker.at_rest()

    def tap(self, action):
        self.sim.cabinet.touch(self.sim.clock.now_ms, action)
        self.sim.cabinet.front.lift()
        self.sim.tick()

    def push(self, button):
        bounce = [self.random.uniform(0.1, 2) for _ in range(self.random.choice((0, 0, 2, 4)))]
        self.sim.rig.header.play(self.sim.rig.switches[button], [*bounce, 30])
        self.sim.run_for(40)
