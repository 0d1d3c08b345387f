"""Turns the machine's status into a view, and presses into the machine's events."""

from collections import deque
from collections.abc import Callable
from math import inf

from cabinet.config.model import Machine
from cabinet.front import keys, notices, withheld
from cabinet.front.finisher import FINISHING, Finisher
from cabinet.front.idle import Idle
from cabinet.front.keys import LEVER, MORE, SERVICE, dark
from cabinet.front.listings import Listings
from cabinet.front.playback import Playback
from cabinet.front.press_timing import Point, Press, PressTiming
from cabinet.front.question import ANSWER_MS, YES, Question
from cabinet.front.staff import STAFF_SCREENS, Menu, Staff
from cabinet.front.status import Status
from cabinet.front.trainer import HINT, Trainer
from cabinet.front.view import Banner, Change, Scene, Screen, Timeline, View
from cabinet.machine import play
from cabinet.machine.events import Abandoned, Action, Event, KeyTurned, Vacated
from cabinet.machine.payout_states import HopperPay
from cabinet.machine.state import LOBBY, Policy
from cabinet.rules.game import TableView
from cabinet.rules.offers import HELP, Offer

BACK = Offer("cancel", "Back", hold=5)
_SCREEN_SOUNDS = {Screen.TILT: "tilt", Screen.HAND_PAY: "hand-pay"}
_METER_SOUNDS = {"money_in": "coin", "money_out": "payout"}

Pace = Callable[[str, str, TableView, TableView], Timeline]


class Front:
    def __init__(
        self,
        policy: Policy,
        settings: Machine,
        status: Status,
        now_ms: float,
        *,
        pace: Pace,
        menu: Menu,
        trainer: Trainer,
        finisher: Finisher,
        listings: Listings,
    ) -> None:
        self.events: deque[Event] = deque()  # For the machine. Whoever handles them empties it.
        self.sounds = menu.sounds  # Due now. Whoever plays them empties the list.
        self._policy, self._pace, self._staff = policy, pace, Staff(menu)
        self._settings, self._idle = settings, Idle(settings, now_ms)
        self._trainer, self._listings = trainer, listings
        self._status, self._finisher = status, finisher
        self._overlay: Screen | None = None  # Help or attract.
        self.question: Question | None = None
        self._page = 0
        self._playback: Playback | None = None
        self._timing = PressTiming()
        self._down: frozenset[str] = frozenset()
        self._touched = ""
        self._long_press: tuple[float, Offer] | None = None  # When it falls due, and what it did.
        self._screen_ms = self._pending_ms = now_ms
        self._lever_ms = -inf
        self.view = self._compose(())
        self._refresh(now_ms)

    @property
    def due_ms(self) -> float:
        due_ms = self._playback.due_ms if self._playback else self._idle_until_ms()
        return min(
            due_ms,
            self._staff.due_ms,
            self._finisher.due_ms,
            self._idle.next_count_ms(self._abandon_ms()),
            self._long_press[0] if self._long_press else inf,
            self.question.until_ms if self.question else inf,
        )

    def adopt(
        self, policy: Policy, settings: Machine, trainer: Trainer, listings: Listings
    ) -> None:
        self._policy, self._settings, self._idle.settings = policy, settings, settings
        self._trainer, self._listings = trainer, listings

    def busy(self, now_ms: float) -> bool:
        """Whether something is still moving, or a button is not yet ready to be pressed."""
        moving = self._playback is not None or self._status.latest.finishing
        return moving or now_ms < self._timing.until_ms or self._staff.menu.busy

    def scene(self, now_ms: float) -> Scene:
        playback, pending = self._playback, self._status.pending
        return Scene(
            view=self.view,
            credit=max(0, self.view.credit - (playback.uncounted_cents(now_ms) if playback else 0)),
            now_ms=now_ms,
            screen_ms=now_ms - self._screen_ms,
            change=playback.change if playback else None,
            change_ms=playback.elapsed_ms(now_ms) if playback else inf,
            pending=pending if self.view.screen is Screen.GAME else "",
            pending_ms=(now_ms - self._pending_ms) * self._speed if pending else 0,
            down=self._down,
            lever_ms=now_ms - self._lever_ms,
            touched=self.question.offer.action if self.question else self._touched,
            lamps=self.lamps,
        )

    def show(self, now_ms: float, status: Status) -> None:
        before, self._status = self._status, status
        for meter, sound in _METER_SOUNDS.items():
            if status.visible.books.cash.meter(meter) > before.visible.books.cash.meter(meter):
                self.sounds.append(sound)
                self._wake(now_ms)
        if before.visible.finishing:
            self._idle.since_ms = now_ms
        self._animate(now_ms, before)
        if status.pending != before.pending:
            self._pending_ms = now_ms
        self._staff.follow(status)
        self._refresh(now_ms)

    def step(self, now_ms: float) -> None:
        if self._staff.step(now_ms, self.view) or self._trainer.has_news:
            self._refresh(now_ms)
        if self.question and now_ms >= self.question.until_ms:
            self.question = None
            self._refresh(now_ms)
        self.events += self._finisher.step(now_ms, self._status.latest, self._policy)
        if now_ms >= self._idle.next_count_ms(self._abandon_ms()):
            self._overlay = None
            self._refresh(now_ms)
        if self._long_press and now_ms >= self._long_press[0]:
            (_, pressed), self._long_press = self._long_press, None
            if self.view.offer(HINT.action):
                self._trainer.hint()
                self.events.append(Action(pressed.action))  # A hold toggles, so this takes it back.
        if playback := self._playback:
            revealed = playback.revealed
            self.sounds += playback.advance(now_ms)
            if playback.over(now_ms):
                self._playback, self._idle.since_ms = None, now_ms
            if playback.revealed != revealed:
                self._refresh(now_ms)
                self.events += map(Action, self._trainer.auto_holds())
        elif now_ms >= self._idle_until_ms():
            self._overlay = None if self._staff.screen else Screen.ATTRACT
            self._staff.interrupt()
            self._idle.since_ms = now_ms
            if self._overlay:
                self.events.append(Vacated())
            self._refresh(now_ms)

    def switch(self, now_ms: float, button: str, down: bool, at_ms: float) -> None:
        self._long_press = None
        self._staff.let_go()
        self._down = self._down | {button} if down else self._down - {button}
        if button == LEVER:
            self._lever_ms = now_ms
        if down and button == SERVICE:
            self._turn_key(now_ms)
        elif down:
            press, offer = Press(at_ms, button), keys.buttons(self.view).get(button)
            in_time, hint = self._timing.allows(button, press), self.view.offer(HINT.action)
            if offer and in_time and button in keys.HOLDS and hint and hint.on == "long-press":
                self._long_press = (at_ms + keys.LONG_PRESS_MS, offer)
            self._take(now_ms, press, offer, in_time, "arm" if button == LEVER else "press")

    def touch(self, now_ms: float, action: str, point: Point | None = None) -> None:
        """A finger lands on that action's target, or on nothing."""
        offer = (
            MORE if action == MORE.action and MORE in self.view.keys else self.view.offer(action)
        )
        self._touched, press = action, Press(now_ms, point=point)
        # Paging can bring a long-standing offer under a finger that was aimed at another.
        holds = (hold for hold, key in zip(keys.HOLDS, self.view.keys, strict=True) if key == offer)
        in_time = all(self._timing.allows(name, press) for name in (f"touch {action}", *holds))
        self._take(now_ms, press, offer, in_time, "press" if action else "")

    def keep_staff_screen(self, now_ms: float) -> None:
        """Coins are moving, so whoever opened the menu is still there."""
        if self._staff.screen:
            self._idle.since_ms = now_ms

    def lift(self) -> None:
        self._touched = ""
        self._staff.let_go()

    @property
    def _speed(self) -> float:
        return self._settings.speed / 100

    def _wake(self, now_ms: float) -> None:
        self._idle.since_ms = now_ms
        if self._overlay == Screen.ATTRACT:
            self._overlay = None

    def _turn_key(self, now_ms: float) -> None:
        self._wake(now_ms)
        self._overlay = None
        self._staff.turn_key(self._status)
        self._refresh(now_ms)
        self.events.append(KeyTurned())

    def _take(
        self, now_ms: float, press: Press, offer: Offer | None, in_time: bool, sound: str
    ) -> None:
        screen, counting_down = self.view.screen, self._idle.banner is not None
        taken, skipped = None, False
        self._wake(now_ms)
        if offer and in_time and (question := self._question_about(now_ms, press, offer)):
            self.question = question
        elif offer and in_time:
            taken = offer
            self._carry_out(now_ms, screen, offer.action)
        elif self._playback and not offer:
            skipped = not self._playback.revealed
            self._playback.skip(now_ms)
        elif sound and screen != Screen.ATTRACT and not (self._status.pending or counting_down):
            sound = "refuse"
        self._timing.note(press, taken, skipped=skipped)
        self.sounds += filter(None, [sound])
        self._refresh(now_ms)

    def _question_about(self, now_ms: float, press: Press, offer: Offer) -> Question | None:
        hold = self.view.keys.index(offer) + 1 if offer in self.view.keys else 0
        on_key = offer.confirm == "on-key" and hold and press.changes_meaning
        turned = offer.confirm != "never" and self._timing.has_turned(press, offer)
        return Question(offer, hold, now_ms + ANSWER_MS) if on_key or turned else None

    def _carry_out(self, now_ms: float, screen: Screen, action: str) -> None:
        if self.question:
            asked, self.question = self.question.offer, None
            if action != YES:
                return
            action = asked.action
        if self._playback and not self._playback.revealed and not self._staff.screen:
            # This cuts the deal short, so the holds that would have followed it are made now.
            self.events += (Action(each) for each in self._trainer.auto_holds() if each != action)
        if action == MORE.action:
            self._page += 1
        elif self._staff.screen:
            self.events += filter(None, [self._staff.act(now_ms, action)])
        elif screen == Screen.HELP:
            self._overlay = None
        elif action == HELP.action:
            self._overlay = Screen.HELP
        elif action == HINT.action:
            self._trainer.hint()
        # While an action is pending, the trainer is still looking at the table before it.
        elif self._status.pending or self._trainer.lets_through(action):
            self.events.append(Action(action))
        else:
            self.sounds.append("refuse")

    def _idle_until_ms(self) -> float:
        if self._staff.screen:
            return self._idle.staff_leave_ms(self._staff.menu.patience_s)
        return self._idle.attract_ms(self.view, self._status)

    def _abandon_ms(self) -> float:
        return inf if self._staff.screen or self._playback else self._idle.abandon_ms(self._status)

    def _animate(self, now_ms: float, before: Status) -> None:
        was, visible, action = before.visible, self._status.visible, self._status.action
        game = self._policy.games.get(visible.game)
        cleared = visible.currency != was.currency or visible.free_play < was.free_play
        if game is None or visible.game != was.game or cleared:
            self._playback = None
        elif visible.table(game) != was.table(game):
            self._playback = None
            if action in game.actions:
                old, new = game.view(was.table(game)), game.view(visible.table(game))
                waited_ms = (now_ms - self._pending_ms) * self._speed if before.pending else 0
                change = Change(action, old, self._pace(game.name, action, old, new), waited_ms)
                paid = sum(
                    visible.ledger.meter(m) - was.ledger.meter(m) for m in ("won", "bonus_paid")
                )
                self._playback = Playback(change, now_ms, self._speed, paid)
                self.sounds += self._playback.advance(now_ms)

    def _refresh(self, now_ms: float) -> None:
        before, visible = self.view, self._status.visible
        game = self._policy.games.get(visible.game)
        self._trainer.follow(game, visible.table(game) if game else None)
        if self._overlay == Screen.ATTRACT or visible.payout:
            self._trainer.end_visit()
        if (screen := self._screen()) != before.screen:
            self._screen_ms, self.question = now_ms, None
            self.sounds += filter(None, [_SCREEN_SOUNDS.get(screen)])
            if before.screen in STAFF_SCREENS and screen not in STAFF_SCREENS:
                self._timing.leave_staff_screen()
            if before.screen != Screen.HELP:  # Which a countdown closes.
                self._idle.since_ms = now_ms
        if self._idle.count_down(now_ms, self._abandon_ms()):
            self.events.append(Abandoned())
        self.view = view = self._compose(before.offers)
        buttons = keys.buttons(view)
        self.lamps = frozenset(buttons)
        touchable = (offer for offer in (*view.offers, *view.keys) if offer.enabled)
        self._timing.update(now_ms, buttons | {f"touch {o.action}": o for o in touchable})

    def _compose(self, offered: tuple[Offer, ...]) -> View:
        status, visible = self._status, self._status.visible
        staffed, screen = self._staff.screen, self._screen()
        page, offers = (
            self._staff.show(status, self._policy) if staffed else (None, self._offers(screen))
        )
        if screen is Screen.GAME and self._playback and not self._playback.revealed:
            offers = withheld.until_revealed(offered, offers)
        elif screen != Screen.MENU and (status.pending or visible.payout != status.latest.payout):
            offers = withheld.until_durable(offers, status, self._policy)
        if self.question and self.question.offer not in offers:
            self.question = None
        if self.question:
            offers = self.question.answers
        if [offer.action for offer in offers] != [offer.action for offer in offered]:
            self._page = 0
        pages = keys.pages(offers)
        shown = pages[self._page % len(pages)]
        game, currency = (
            self._policy.games.get(visible.game),
            visible.currency or self._policy.currency,
        )
        table = game.view(visible.table(game)) if game else None
        return View(
            screen=screen,
            name=self._settings.name,
            currency=currency,
            credit=visible.ledger.credit,
            free_play=visible.free_play,
            kept_credit=visible.kept_credit,
            games=self._listings.at(visible),
            game=game.name if game else "",
            table=table,
            offers=offers,
            keys=shown if any(offer.enabled for offer in offers) else tuple(map(dark, shown)),
            notice=notices.notice(status, screen == Screen.ATTENDANT, self._policy.games),
            banner=self._banner(),
            page=page,
            coaching=self._trainer.coaching(currency) if screen is Screen.GAME else None,
        )

    def _banner(self) -> Banner | None:
        if self.question:
            return self.question.banner
        return FINISHING if self._status.visible.finishing else self._idle.banner

    def _screen(self) -> Screen:
        visible = self._status.visible
        if self._staff.screen:
            return self._staff.screen
        if self._status.tilts:
            return Screen.TILT
        if visible.payout:
            return Screen.PAYOUT if isinstance(visible.payout, HopperPay) else Screen.HAND_PAY
        return self._overlay or (Screen.LOBBY if visible.game == LOBBY else Screen.GAME)

    def _offers(self, screen: Screen) -> tuple[Offer, ...]:
        if screen == Screen.HELP:
            return (BACK,)
        if screen in (Screen.TILT, Screen.ATTRACT):
            return ()
        return self._trainer.offers(play.offers(self._status.visible, self._policy))
