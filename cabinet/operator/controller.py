"""Joins the menu to the front: pages become rows and buttons, and presses run their handlers."""

from functools import partial
from math import inf

from msgspec.structs import replace

from cabinet.errors import Refusal
from cabinet.front.view import Page, Paragraphs, Row
from cabinet.languages.catalogue import tr_stored
from cabinet.notation import dates
from cabinet.operator import dispenser_words, pages
from cabinet.operator.context import MenuContext
from cabinet.operator.device_tests import TestRequest
from cabinet.operator.jobs import Jobs
from cabinet.operator.menu import NO_BUTTON, Button, Handler, Item, Menu, MenuPage, button
from cabinet.operator.news import News
from cabinet.rules.offers import Offer
from cabinet.translation import phrase, tr

LIVE_MS = 200
COUNTING_S = 1800
_CLOSED = MenuPage("")


class MenuController:
    def __init__(self, context: MenuContext, jobs: Jobs) -> None:
        self.sounds = context.sounds
        self._context, self._jobs = context, jobs
        self._menu = Menu(context, jobs)
        self._handlers: dict[str, Handler] = {}
        self._redraw_ms = -inf
        self._opened_for_news = False

    @property
    def is_open(self) -> bool:
        return self._menu.is_open

    @property
    def shows_news(self) -> bool:
        """Nobody has turned the key or given the PIN, so that page leads nowhere."""
        return self.is_open and self._opened_for_news

    @property
    def is_patient(self) -> bool:
        return self._page.patient

    @property
    def test(self) -> TestRequest:
        return self._page.test

    @property
    def music_volume(self) -> int | None:
        items = self._page.items
        at = self._menu.selected if items else 0
        return items[at].music_volume if at < len(items) else None

    @property
    def busy(self) -> bool:
        """A wait for the journal does not count while the storage is failing: it may never end."""
        jobs = self._jobs
        return bool(jobs.at_worker or (jobs.paused and not self._context.status.storage_fault))

    @property
    def due_ms(self) -> float:
        if self._jobs.due or (self._context.news and not self.is_open):
            return -inf
        return self._redraw_ms if self._is_live else inf

    @property
    def patience_s(self) -> int:
        """Counting cash takes both hands, and longer than the usual timeout."""
        return COUNTING_S if self.test.coins == "refuse" else 0

    @property
    def _is_live(self) -> bool:
        return self._page.live or (self.is_open and self._menu.follower.task is not None)

    @property
    def _page(self) -> MenuPage:
        return self._menu.stack[-1].shown if self._menu.is_open else _CLOSED

    def open(self) -> None:
        self._open_afresh(for_news=False)
        self._jobs.submit(dates.load, self._context.locale)
        self._run(partial(pages.enter, self._menu))

    def interrupt(self) -> None:
        for page in self._menu.stack if self.is_open else ():
            if page.shown.on_interrupt:
                page.shown.on_interrupt()
        self._menu.close()

    def step(self) -> bool:
        """Whether the page may have changed."""
        changed, page, now_ms = self._jobs.step(), self._page, self._context.now_ms
        if (news := self._context.news) and not self.is_open:
            self._context.news = None
            self._show_news(news)
            return True
        if self._is_live and (changed or now_ms >= self._redraw_ms):
            changed, self._redraw_ms = True, now_ms + LIVE_MS
            if page.poll:
                self._run(page.poll)
        return changed and self.is_open

    def act(self, action: str, repeats: int = 0) -> None:
        if self.is_open and not self._context.restart and (handler := self._handlers.get(action)):
            self._menu.repeats = repeats
            self._menu.say("")
            self._run(handler)

    def show(self) -> tuple[Page, tuple[Offer, ...]]:
        menu, top = self._menu, self._menu.stack[-1]
        try:
            page = top.make(menu)
        except Refusal as refusal:
            page = MenuPage(top.shown.title or tr("Not available"))
            menu.say(str(refusal), "bad")
        top.shown, item = page, None
        if page.selectable and page.items:
            top.selected = min(top.selected, len(page.items) - 1)
            item = page.items[top.selected]
        buttons = self._buttons(page, item)
        self._handlers = {each.offer.action: each.handler for each in buttons if each.handler}
        view = Page(
            page.title,
            tuple(map(_row, page.items)),
            top.selected if item else None,
            (item and item.note) or page.note,
            trail=tuple(each.shown.title for each in menu.stack[:-1]),
            heads=page.heads,
            figure=page.figure,
            message=menu.follower.words or menu.message or page.warning,
            mood="bad" if page.warning and not menu.message else menu.mood,
        )
        if self._context.settings.policy.has_dispenser:
            view = dispenser_words.reworded(view)
        return view, tuple(each.offer for each in buttons)

    def _open_afresh(self, for_news: bool) -> None:
        self._menu.close()
        self._menu, self._handlers, self._redraw_ms = Menu(self._context, self._jobs), {}, -inf
        self._menu.is_open, self._opened_for_news = True, for_news

    def _show_news(self, news: News) -> None:
        figure = Paragraphs(tuple(map(tr_stored, news.lines)), "good" if news.good else "bad")
        self._open_afresh(for_news=True)
        self._menu.start_at(lambda _: MenuPage(tr(news.title), figure=figure))

    def _run(self, handler: Handler) -> None:
        menu = self._menu

        async def showing_refusals() -> None:
            try:
                if slow := handler():
                    await slow
            except Refusal as refusal:
                if menu.is_open:
                    menu.say(str(refusal), "bad")
                    self.sounds.append("refuse")

        self._jobs.run(showing_refusals())

    def _buttons(self, page: MenuPage, item: Item | None) -> list[Button]:
        """The five hold buttons, and then all that can be touched."""
        usual = *(self._row_buttons(item) if item else [NO_BUTTON] * 4), self._way_out(page)
        buttons = [page.buttons.get(at, each) for at, each in enumerate(usual)]
        touches = dict(page.touches)
        if item:
            touches |= {f"row-{at}": partial(self._touch, at) for at in range(len(page.items))}
        buttons += (Button(Offer(action, "", on="touch"), each) for action, each in touches.items())
        if self._menu.waiting or self._context.restart:
            buttons = [Button(replace(each.offer, enabled=False)) for each in buttons]
        return [*buttons, Button(Offer("resume", phrase("Exit"), on="touch"), self._menu.close)]

    def _row_buttons(self, item: Item) -> tuple[Button, ...]:
        up = button("up", phrase("Up"), partial(self._move, -1))
        down = button("down", phrase("Down"), partial(self._move, 1))
        if item.adjust:
            less = button("minus", phrase("Lower"), partial(item.adjust, -1))
            return up, down, less, button("plus", phrase("Higher"), partial(item.adjust, 1))
        if handler := self._on_select(item):
            return up, down, NO_BUTTON, button("select", phrase("Select"), handler)
        return up, down, NO_BUTTON, NO_BUTTON

    def _way_out(self, page: MenuPage) -> Button:
        if page.review and self._menu.unsaved:
            return button("save", phrase("Save or undo"), partial(self._menu.push, page.review))
        if len(self._menu.stack) > 1:
            return button("back", phrase("Back"), self._menu.back)
        return button("resume", phrase("Exit"), self._menu.close)

    def _on_select(self, item: Item) -> Handler | None:
        return partial(self._menu.push, item.opens) if item.opens else item.on_select

    def _move(self, by: int) -> None:
        """A button that is being held stops at the end of the list."""
        top, count = self._menu.stack[-1], len(self._page.items)
        if 0 <= top.selected + by < count or not self._menu.repeats:
            top.selected = (top.selected + by) % count

    def _touch(self, at: int) -> None:
        self._menu.stack[-1].selected = at
        if handler := self._on_select(self._page.items[at]):
            self._run(handler)


def _row(item: Item) -> Row:
    return Row(
        item.label,
        item.value,
        item.more,
        item.mood,
        "adjust" if item.adjust else "open" if item.opens else "do" if item.on_select else "",
        item.icon,
    )
