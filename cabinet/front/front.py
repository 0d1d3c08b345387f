"""Turns the machine's status into a view, and presses into the machine's events."""

from collections import deque
from math import inf

from msgspec.structs import replace

from cabinet.config.model import MachineSettings
from cabinet.front import preferences
from cabinet.front.animation import Animation, TimelineOf
from cabinet.front.button_map import ARM, HINT, MORE, SERVICE, TEACHER
from cabinet.front.compose import compose, player_screen
from cabinet.front.controls import Controls
from cabinet.front.finisher import Finisher
from cabinet.front.guest_wait import GuestWait
from cabinet.front.idle import Idle
from cabinet.front.listings import Listings
from cabinet.front.press_timing import SKIP, Point, Press
from cabinet.front.real_reels import RealReels
from cabinet.front.staff import STAFF_SCREENS, Staff, StaffMenu
from cabinet.front.teaching import PATIENCE_MS
from cabinet.front.trainer import Trainer
from cabinet.front.view import Scene, Screen, View
from cabinet.front.visibility import Status, until_durable, until_revealed
from cabinet.front.wins import Wins
from cabinet.machine.events import Abandoned, Action, Event, KeyTurned, NextGuest, Vacated
from cabinet.machine.outputs import Lights
from cabinet.machine.state import Policy
from cabinet.rules.offers import HELP
from cabinet.rules.strips import ReelGoal

_SCREEN_SOUNDS = {Screen.TILT: "tilt", Screen.HAND_PAY: "hand-pay", Screen.PRIZE: "win-big"}
_METER_SOUNDS = {"money_in": "coin", "money_out": "payout", "tickets_out": "payout"}


class Front:
    """A pull of the arm reads down this file.

    `switch`, `_press` and `_carry_out` make an event of it, `show` receives its result, and `step`
    plays that out. Each ends in `_refresh`, which makes the view.
    """

    view: View
    lamps: frozenset[str]  # The buttons that would act now.

    def __init__(
        self,
        policy: Policy,
        settings: MachineSettings,
        status: Status,
        now_ms: float,
        *,
        holds: tuple[str, ...],
        timeline_of: TimelineOf,
        menu: StaffMenu,
        trainer: Trainer,
        finisher: Finisher,
        listings: Listings,
        reels: RealReels,
    ) -> None:
        self.events: deque[Event] = deque()  # For the machine. Whoever handles them empties it.
        self.sounds = menu.sounds  # Due now. Whoever plays them empties the list.
        self.controls, self._staff, self._finisher = Controls(), Staff(menu), finisher
        self._animation, self._idle = Animation(timeline_of, status), Idle(settings, now_ms)
        self._guest_wait, self.wins, self._reels = GuestWait(), Wins(), reels
        self.preferences = preferences.Preferences()
        self._holds, self._status, self._help_open = holds, status, False
        self.adopt(policy, settings, trainer, listings)
        self._screen, self._screen_opened_ms = self._choose_screen(), now_ms
        self._refresh(now_ms)

    def adopt(
        self, policy: Policy, settings: MachineSettings, trainer: Trainer, listings: Listings
    ) -> None:
        self._policy, self._trainer, self._listings = policy, trainer, listings
        self._teaching = trainer.teaching
        self._name, self._idle.settings = settings.name, settings
        self._speed = settings.speed / 100

    def switch(self, now_ms: float, button: str, down: bool, at_ms: float) -> None:
        """A button, the arm or the service key has moved. Its first edge came at `at_ms`."""
        self._staff.let_go()
        press = self.controls.switch(now_ms, button, down, at_ms)
        if press and button == SERVICE:
            self._turn_key(now_ms)
        elif press:
            self._press(now_ms, press, "arm" if button == ARM else "press")

    def touch(self, now_ms: float, action: str, point: Point | None = None) -> None:
        """A finger lands on that action's target, or on nothing."""
        self._press(now_ms, self.controls.touch(now_ms, action, point), "press" if action else "")

    def lift(self) -> None:
        self.controls.touched = ""
        self._staff.let_go()

    def _press(self, now_ms: float, press: Press, sound: str) -> None:
        self._idle.wake(now_ms)
        if self.controls.counts(press):
            if action := self.controls.take(now_ms, press):
                self._carry_out(now_ms, action)
        elif self._animation.change and not press.offer:
            self.controls.timing.note(press, None if self._animation.revealed else SKIP)
            self._animation.skip(now_ms)
        else:
            self.controls.timing.note(press, None)
            waking = self._screen is Screen.ATTRACT or self._idle.seconds_left
            if sound and not waking and not self._status.pending:
                sound = "refuse"
        if sound:
            self.sounds.append(sound)
        self._refresh(now_ms)

    def _carry_out(self, now_ms: float, action: str) -> None:
        if not self._animation.revealed and not self._staff.screen:
            # This cuts the deal short, so the holds that would have followed it are made now.
            self.events += (Action(each) for each in self._trainer.auto_holds() if each != action)
        if action == MORE.action:
            self.controls.page += 1
        elif self._staff.screen:
            self.events += self._staff.act(now_ms, action)
        elif self._screen is Screen.TEACHER:
            self._teaching.act(action)
        elif action == TEACHER.action:
            self._teaching.open(self._status.visible, self._policy, self.sounds.append)
        elif action in preferences.ACTIONS:
            self.preferences.change(action)
        elif self._screen is Screen.HELP or action == HELP.action:
            self._help_open = action == HELP.action
        elif action == HINT.action:
            self._trainer.hint()
        # While an action is pending, the trainer is still looking at the table before it.
        elif self._status.pending or self._trainer.lets_through(action):
            self.events.append(Action(action))
        else:
            self.sounds.append("refuse")

    def _turn_key(self, now_ms: float) -> None:
        if self._status.latest.updating:
            return  # Whatever the attendant did would be undone if the update went back.
        self._idle.wake(now_ms)
        self._help_open = False
        self._staff.turn_key(self._status)
        self._refresh(now_ms)
        self.events.append(KeyTurned())

    def show(self, now_ms: float, status: Status) -> None:
        """The machine has taken a step, or the disk has caught up with one."""
        before, self._status = self._status.visible, status
        was, now = before.books.lifetime.meters, status.visible.books.lifetime.meters
        for meter, sound in _METER_SOUNDS.items():
            if now.get(meter, 0) > was.get(meter, 0):
                self.sounds.append(sound)
                self._idle.wake(now_ms)
        if before.finishing:
            self._idle.since_ms = now_ms
        playing, games = self._animation.change, self._policy.games
        self.sounds += self._animation.follow(now_ms, status, games, hold=self._reels_moving)
        if not self._animation.change:
            self.wins.forget()
        elif self._animation.change is not playing:
            self.wins.follow(before, status.visible, games[status.visible.game])
        self._staff.follow(status)
        self._refresh(now_ms)

    def reels_at(self, now_ms: float, goal: ReelGoal | None) -> None:
        """Physical reels have landed on that or, given None, have begun to move."""
        self._reels.at = goal
        self._refresh(now_ms)

    def keep_staff_screen(self, now_ms: float) -> None:
        """Coins are moving or a job is running, so whoever opened the menu is still there."""
        if self._staff.screen:
            self._idle.since_ms = now_ms

    def step(self, now_ms: float) -> None:
        """Does whatever has come due."""
        counted = self.controls.count_down(now_ms)
        has_news = self._trainer.has_news or self._teaching.has_news
        if self._staff.step(now_ms, self.view) or has_news or counted:
            self._refresh(now_ms)
        if now_ms >= self._guest_wait.due_ms:
            self._refresh(now_ms)
        self.events += self._finisher.step(now_ms, self._status.latest, self._policy)
        if now_ms >= self._idle.next_count_ms(self._abandon_ms()):
            self._help_open = False
            self._teaching.close()
            self._refresh(now_ms)
        for action in self.controls.long_press(now_ms):
            self._carry_out(now_ms, action)
            self._refresh(now_ms)
        if self._animation.change:
            self._step_animation(now_ms)
        elif now_ms >= self._timeout_ms():
            self._time_out(now_ms)

    def _step_animation(self, now_ms: float) -> None:
        was_revealed = self._animation.revealed
        if self._animation.held and not self._reels_moving:
            self._animation.land(now_ms)
        self.sounds += self._animation.step(now_ms)
        if not self._animation.change:
            self._idle.since_ms = now_ms
            self._refresh(now_ms)  # A call for the attendant has waited for this.
        if self._animation.revealed and not was_revealed:
            self._refresh(now_ms)
            self.events += map(Action, self._trainer.auto_holds())

    def _time_out(self, now_ms: float) -> None:
        """Closes the staff's screen if one is open, and otherwise starts attract mode."""
        self._idle.since_ms, self._help_open = now_ms, False
        if not self._staff.screen:
            self._idle.attracting = True
            self.events.append(Vacated())
        self._staff.interrupt()
        self._refresh(now_ms)

    def _refresh(self, now_ms: float) -> None:
        status, idle = self._status, self._idle
        self._trainer.follow(status.visible, self._policy.games)
        self._trainer.follow_visit(now_ms, idle.attracting, status.visible.payout is not None)
        self._teaching.follow(status.visible, self._policy)
        if idle.attracting or status.visible.payout:
            self.preferences.end_visit()
        if (screen := self._choose_screen()) is not self._screen:
            self._open_screen(now_ms, screen)
        if self._animation.revealed:
            self.wins.reveal(on_show=screen not in (Screen.TILT, *STAFF_SCREENS))
        if idle.count_down(now_ms, self._abandon_ms()):
            self.events.append(Abandoned())
        on_show = screen in (Screen.GAME, Screen.LOBBY) and not self._animation.change
        if self._guest_wait.follow(now_ms, status.visible, self._policy.next_guest_s, on_show):
            self.events.append(NextGuest())
        self.view = self.controls.lay_out(now_ms, self._compose())
        self.lamps = frozenset(self.controls.buttons)
        self._animation.speed = self._speed * self.preferences.speed

    def _compose(self) -> View:
        screen, status, policy = self._screen, self._status, self._policy
        games = self._listings.at(status.visible)
        banner = self._guest_wait.banner or self._idle.banner
        view = compose(screen, status, policy, self._name, self._holds, games, banner)
        view = self.preferences.shown(view, policy.games.get(view.game))
        view = self._reels.shown(view, status.visible, policy.games, not self._animation.revealed)
        if self._animation.held and self._animation.change and screen is Screen.GAME:
            view = replace(view, table=self._animation.change.before)
        if screen is Screen.MENU:
            page, offers = self._staff.menu.show()
            return replace(view, page=page, offers=offers)
        if screen is Screen.TEACHER:
            return self._teaching.shown_on(view)
        if screen is Screen.GAME:
            view = self._trainer.coach(view)
            view = replace(view, offers=(*view.offers, *self._teaching.offers(view, policy)))
            if self._animation.change:  # The stock would tell what has been won.
                view = replace(view, prizes=self.view.prizes, notice=None)
            if not self._animation.revealed:
                return until_revealed(view, self.view)
        return until_durable(view, status, policy)

    def _choose_screen(self) -> Screen:
        doing = self._idle.attracting, self._help_open, self._animation.change is not None
        screen = self._staff.screen or player_screen(self._status, *doing)
        return Screen.TEACHER if screen is Screen.GAME and self._teaching.is_open else screen

    def _open_screen(self, now_ms: float, screen: Screen) -> None:
        closed, self._screen, self._screen_opened_ms = self._screen, screen, now_ms
        self.controls.confirmation = None
        if screen in _SCREEN_SOUNDS:
            self.sounds.append(_SCREEN_SOUNDS[screen])
        if closed in STAFF_SCREENS and screen not in STAFF_SCREENS:
            self.controls.timing.leave_staff_screen()
        if closed is Screen.TEACHER:
            self._teaching.close()
        if closed not in (Screen.HELP, Screen.TEACHER):  # The countdown closes these, and runs on.
            self._idle.since_ms = now_ms

    def scene(self, now_ms: float) -> Scene:
        animation, controls = self._animation, self.controls
        change, pending = animation.change, self._status.pending
        if animation.held and change:
            pending, change = change.action, None
        return Scene(
            view=self.view,
            credit=max(0, self.view.credit - animation.uncounted_cents(now_ms)),
            uncounted_tickets=animation.uncounted_tickets(now_ms),
            now_ms=now_ms,
            screen_ms=now_ms - self._screen_opened_ms,
            change=change,
            change_ms=animation.elapsed_ms(now_ms) if change else inf,
            pending=pending if self._screen is Screen.GAME else "",
            pending_ms=animation.pending_ms(now_ms),
            down=controls.down,
            arm_ms=now_ms - controls.arm_moved_ms,
            touched=controls.asking_about or controls.touched,
            lamps=self.lamps,
        )

    @property
    def hides_result(self) -> bool:
        """Whether a game is on show whose result is durable, but not yet revealed."""
        return self._screen is Screen.GAME and not self._animation.revealed

    @property
    def lights(self) -> Lights:
        if self._status.tilts:
            return "tilt"
        if self._screen is not Screen.GAME:
            return "attract" if self._screen is Screen.ATTRACT else "rest"
        if self._status.pending or not self._animation.revealed:
            return "spin"
        return "win" if self._animation.change and self.wins.is_gain else "rest"

    def busy(self, now_ms: float) -> bool:
        """Whether something is still moving, or a button is not yet ready to be pressed."""
        moving = self._animation.change is not None or self._status.latest.finishing
        return moving or now_ms < self.controls.timing.ready_ms or self._staff.menu.busy

    @property
    def due_ms(self) -> float:
        """When `step` next has something to do."""
        return min(
            self._animation.due_ms if self._animation.change else self._timeout_ms(),
            self._idle.next_count_ms(self._abandon_ms()),
            self.controls.due_ms,
            self._staff.due_ms,
            self._guest_wait.due_ms,
            self._finisher.due_ms,
        )

    @property
    def _reels_moving(self) -> bool:
        return self._reels.moving(self._status.visible, self._policy.games)

    def _timeout_ms(self) -> float:
        if self._staff.screen:
            return self._idle.staff_timeout_ms(self._staff.menu.patience_s)
        patience_ms = PATIENCE_MS if self._teaching.is_open else 0
        return self._idle.attract_ms(self.view, self._status) + patience_ms

    def _abandon_ms(self) -> float:
        occupied = self._staff.screen or self._animation.change
        return inf if occupied else self._idle.abandon_ms(self._status)
