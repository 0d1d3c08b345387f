"""Running one job on the stick, and showing how it is going.

It does not hold the menu: the operator may leave and play, and finds its outcome on returning.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import shorten
from typing import TypeVar

from cabinet.errors import Refusal
from cabinet.front.view import Paragraphs, Progress
from cabinet.machine.events import Note
from cabinet.operator.menu import Button, Item, Menu, MenuPage, PageMaker, button
from cabinet.operator.stick import search
from cabinet.operator.stick.drive import Stick
from cabinet.translation import phrase, tr

SAFE = phrase("Safe to remove.")
PATIENCE_MS = 1_800_000  # After this a stuck stick no longer keeps the menu open.
_MOST_FAULTS, _LONGEST_FAULT = 3, 240  # As many as the page has room for.
_TOO_FULL = phrase(
    "Not all of the stick was searched: the limits are {entries:,} files, and {found} that match."
)

T = TypeVar("T")
Outcome = str | PageMaker  # A message, or the page that comes next.


@dataclass
class StickJob:
    title: str
    stick: Stick
    began_ms: float
    outcome: Outcome | Refusal | None = None


async def run(
    menu: Menu, title: str, work: Callable[[Stick], T], then: Callable[[T], Outcome]
) -> None:
    """`title` is a phrase. `work` runs on the worker, and `then` after it, whoever is looking."""
    context = menu.context
    if context.stick_job:
        raise Refusal("The last job has not finished. Try again in a moment.")
    job = context.stick_job = StickJob(title, Stick(context.stick, context.disk), context.now_ms)
    watch(menu)
    try:
        job.outcome = then(await menu.jobs.in_background(job.stick.run, work, job.stick))
    except Refusal as refusal:
        job.outcome = refusal
        context.send(Note("stick-failed", f"{title}: {refusal.english}"))


def watch(menu: Menu) -> None:
    """Turn to the job that is running, or whose outcome has not been seen."""
    if job := menu.context.stick_job:
        menu.push(partial(_working, job))
        _follow(job, menu)


def choice(
    title: str, rows: Sequence[Item], complete: bool, heads: tuple[str, ...] = ()
) -> MenuPage:
    """A page of what a search has found."""
    if not complete:
        rows = [*rows, Item(tr("There may be more"), note=_limits(), mood="bad")]
    return MenuPage(title, rows, heads=heads)


def nothing(message: str, listing: search.Listing[T]) -> str:
    """The message for a search that has found nothing."""
    limits = "" if listing.complete else _limits()
    return " ".join(filter(None, (message, limits, tr(SAFE))))


def faults(found: Sequence[str]) -> Paragraphs:
    lines = [shorten(each, _LONGEST_FAULT, placeholder="...") for each in found[:_MOST_FAULTS]]
    if more := len(found) - len(lines):
        lines.append(tr("And {count:,} more.", count=more))
    return Paragraphs(tuple(lines), "bad")


def back_out(menu: Menu, forget: Callable[[], None]) -> Button:
    """Back, from a page about something that has been copied to the card."""

    async def back() -> None:
        menu.back()
        await menu.in_background(forget)

    return button("back", phrase("Back"), back)


def back_to_stick(menu: Menu, message: str = "") -> None:
    del menu.stack[2:]
    menu.say(message)


def _limits() -> str:
    return tr(_TOO_FULL, entries=search.MOST_ENTRIES, found=search.MOST_FOUND)


def _follow(job: StickJob, menu: Menu) -> None:
    if (outcome := job.outcome) is None:
        return
    menu.context.stick_job = None
    menu.back(outcome if isinstance(outcome, str) else "")
    if isinstance(outcome, Refusal):
        raise outcome
    if not isinstance(outcome, str):
        menu.push(outcome)


def _working(job: StickJob, menu: Menu) -> MenuPage:
    def leave() -> None:
        del menu.stack[1:]

    stick, task, spent_ms = job.stick, job.stick.task, menu.context.now_ms - job.began_ms
    minutes, seconds = divmod(int(spent_ms // 1000), 60)
    advice = tr("Leave the stick in.") + " " if stick.in_use else ""
    return MenuPage(
        tr(job.title),
        note=advice + tr("You can leave this page, and play. The result will be under USB stick."),
        figure=Progress(f"{tr(task.title)}   {minutes}:{seconds:02}", task.percent),
        buttons={4: button("back", phrase("Back"), leave)},
        live=True,
        poll=partial(_follow, job, menu),
        patient=spent_ms < PATIENCE_MS,
    )
