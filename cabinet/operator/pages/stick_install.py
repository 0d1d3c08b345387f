"""Choosing a theme, a reel file or words on the stick, and installing it."""

from functools import partial

from cabinet.machine.events import Note
from cabinet.operator import settings
from cabinet.operator.menu import Item, Menu, MenuPage, button
from cabinet.operator.pages import stick_job
from cabinet.operator.settings import ActiveSettings
from cabinet.operator.stick import packages
from cabinet.operator.stick.installing import Package
from cabinet.operator.stick.search import Listing
from cabinet.theme.files import MB
from cabinet.translation import phrase, tr

_TITLE = phrase("Install")
_NOTHING = phrase("There is no reel file on the stick, nor any folder with a theme.toml in it.")


async def begin(menu: Menu) -> None:
    def found(listing: Listing[Package]) -> stick_job.Outcome:
        return (
            partial(_packages, listing)
            if listing.found
            else stick_job.nothing(tr(_NOTHING), listing)
        )

    await stick_job.run(menu, _TITLE, partial(packages.find, files=menu.context.files), found)


def _packages(listing: Listing[Package], menu: Menu) -> MenuPage:
    rows = [
        Item(
            each.source.name,
            tr(each.kind),
            note=str(each.source),
            on_select=partial(_fetch, menu, each),
        )
        for each in listing.found
    ]
    return stick_job.choice(tr("Choose what to install"), rows, listing.complete)


async def _fetch(menu: Menu, package: Package) -> None:
    context = menu.context

    def checked(faults: list[str]) -> stick_job.Outcome:
        if not faults:
            return partial(_review, package)
        context.send(Note("install-refused", str(package.source)))
        note = f"{tr('Nothing has been changed.')} {tr(stick_job.SAFE)}"
        title = tr("{name} cannot be installed", name=package.name)
        return lambda _: MenuPage(title, note=note, figure=stick_job.faults(faults))

    await stick_job.run(
        menu, _TITLE, partial(package.fetch, config=context.settings.saved), checked
    )


def _review(package: Package, menu: Menu) -> MenuPage:
    if package.in_use(menu.context.settings.saved):
        replaces = tr("The one in use")
    else:
        replaces = tr("An earlier copy") if package.replaces else tr("Nothing")
    facts = (
        Item(tr(package.kind), package.name),
        Item(tr("Size"), tr("{size:,.1f} MB", size=max(0.1, package.size_bytes / MB))),
        Item(tr("Replaces"), replaces, mood="bad" if package.replaces else ""),
    )
    buttons = {
        2: button("confirm", phrase("Install"), partial(_install, menu, package), money=True),
        4: stick_job.back_out(menu, package.forget),
    }
    note = f"{tr('It has been checked, and is sound.')} {tr(stick_job.SAFE)}"
    return MenuPage(tr("Install this?"), facts, note, buttons=buttons, selectable=False)


async def _install(menu: Menu, package: Package) -> None:
    context, active = menu.context, menu.context.settings
    in_use, wired = package.in_use(active.saved), context.tests.wired

    def put_in_place() -> tuple[str, ActiveSettings]:
        name, config = package.install(active.saved, wired, context.disk)
        return name, settings.in_force(config, wired, active.policy.devices)

    context.require_storage()
    menu.back()  # Its copy is gone afterwards, whatever happens.
    name, now_active = await menu.in_background(put_in_place)
    context.send(Note("installed", name))
    context.adopt(now_active)
    advice = package.once_replaced if in_use else package.next_step
    menu.say(f"{tr('Installed: {name}.', name=name)} {tr(advice)}")
