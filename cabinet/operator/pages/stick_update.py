"""Choosing a bundle on the stick, and handing it to the updater."""

import shutil
from functools import partial

from cabinet import __version__
from cabinet.errors import Refusal
from cabinet.machine.events import Note
from cabinet.operator.menu import Item, Menu, MenuPage
from cabinet.operator.pages import dialogs, stick_job
from cabinet.operator.stick.drive import Stick
from cabinet.operator.stick.search import Found, Listing, search
from cabinet.operator.updater import Updater
from cabinet.theme.files import MB
from cabinet.translation import phrase, tr
from cabinet.update import signed
from cabinet.update.signed import Manifest
from cabinet.update.status import OFFERED

_TITLE = phrase("Update")


async def begin(menu: Menu) -> None:
    def find(stick: Stick) -> Listing[Found]:
        with stick.mounted(phrase("Searching the stick")) as root:
            return search(root, lambda path: path.suffix == signed.SUFFIX)

    def found(listing: Listing[Found]) -> stick_job.Outcome:
        if not listing.found:
            return stick_job.nothing(tr("There is no update on the stick."), listing)
        return partial(_bundles, listing)

    await stick_job.run(menu, _TITLE, find, found)


def _bundles(listing: Listing[Found], menu: Menu) -> MenuPage:
    def row(file: Found) -> Item:
        size = tr("{count:,} MB", count=file.size_bytes // MB)
        return Item(file.path.name, size, note=file.name, on_select=partial(_check, menu, file))

    return stick_job.choice(tr("Choose an update"), [*map(row, listing.found)], listing.complete)


async def _check(menu: Menu, file: Found) -> None:
    updater, copy = menu.context.updater, menu.context.folder.path / OFFERED
    if updater is None:
        raise Refusal("Only an installed cabinet can be updated. This is the simulator.")
    if file.size_bytes > signed.MOST_BYTES:
        raise Refusal(signed.NOT_A_BUNDLE)

    def work(stick: Stick) -> Manifest:
        try:
            with stick.mounted(phrase("Copying from the stick")) as root:
                stick.fetch(root, {file.name: copy.name}, copy.parent)
            stick.begin(phrase("Checking its signature"))
            return updater.approve(copy)
        except Refusal:
            shutil.rmtree(copy.parent, ignore_errors=True)
            raise

    await stick_job.run(menu, _TITLE, work, lambda manifest: partial(_review, updater, manifest))


def _review(updater: Updater, manifest: Manifest, menu: Menu) -> MenuPage:
    facts = (
        Item(tr("This cabinet"), __version__),
        Item(tr("The update"), manifest.release, mood="changed"),
        Item(tr("Made"), manifest.built),
        Item(tr("Signature"), tr("Good"), mood="good"),
    )
    note = tr("Play stops for a few minutes. If the new release fails, this one comes back.")
    yes = partial(_update, menu, updater, manifest)
    title, note = tr("Update this cabinet?"), f"{note} {tr(stick_job.SAFE)}"
    return dialogs.confirm(title, note, _TITLE, yes, facts)(menu)


async def _update(menu: Menu, updater: Updater, manifest: Manifest) -> None:
    context, state = menu.context, menu.context.status.latest
    if state.payout or state.ticket_batch or state.hopper_test:
        raise Refusal("Not during a payout. Finish that first.")
    await menu.record(Note("update-asked", f"{__version__} to {manifest.release}"))
    await menu.in_background(updater.begin)
    context.update_begun = True
    menu.close()
