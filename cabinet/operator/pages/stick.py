"""The USB stick's page, and the three things that it writes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from cabinet import __version__
from cabinet.journal.backup import back_up
from cabinet.machine.events import Note
from cabinet.operator import settings
from cabinet.operator.context import MenuContext
from cabinet.operator.menu import Item, Menu, MenuPage
from cabinet.operator.named_files import named_by
from cabinet.operator.pages import stick_install, stick_job, stick_load, stick_restore, stick_update
from cabinet.operator.stick import exporting
from cabinet.operator.stick.drive import Stick
from cabinet.translation import phrase, tr


def home_row(menu: Menu) -> Item:
    job, status = menu.context.stick_job, ""
    if job:
        status = tr("Working...") if job.outcome is None else tr("See the result")
    note = tr("Reports, backups, settings, themes and updates, to and from a stick.")
    return Item(tr("USB stick"), status, note=note, icon="stick", opens=page)


def page(menu: Menu) -> MenuPage:
    items = (
        Item(
            tr("Export reports"),
            note=tr("Writes the meters and the logs, for a spreadsheet."),
            on_select=partial(_export_reports, menu),
        ),
        Item(
            tr("Back up"),
            note=tr(
                "Writes the books, the settings and your own theme and reel files as one file."
            ),
            on_select=partial(back_up_to_stick, menu),
        ),
        Item(
            tr("Restore"),
            note=tr("Puts a backup in place of the books. You see what it holds first."),
            on_select=partial(stick_restore.begin, menu),
        ),
        Item(
            tr("Save settings"),
            note=tr("Writes the settings alone, to keep or to load on another cabinet."),
            on_select=partial(_save_settings, menu),
        ),
        Item(
            tr("Load settings"),
            note=tr("Shows each difference first. The serial, name, share and wiring stay."),
            on_select=partial(stick_load.begin, menu),
        ),
        Item(
            tr("Install"),
            note=tr("Copies a theme, a reel file or your own words to the cabinet."),
            on_select=partial(stick_install.begin, menu),
        ),
        Item(
            tr("Update"),
            __version__,
            note=tr("Installs a new release from a signed bundle, and goes back if it fails."),
            on_select=partial(stick_update.begin, menu),
        ),
    )
    has_job = menu.context.stick_job is not None
    return MenuPage(tr("USB stick"), items, live=has_job, poll=partial(stick_job.watch, menu))


async def _export_reports(menu: Menu) -> None:
    def write(path: Path) -> None:
        from cabinet.operator.report_export import export

        path.mkdir()
        export(menu.context.folder, path)

    await _write(
        menu,
        phrase("Export reports"),
        "-reports",
        write,
        lambda name: Note("reports-exported", name),
    )


async def back_up_to_stick(menu: Menu) -> None:
    context, now = menu.context, menu.context.system.now()

    def write(path: Path) -> str:
        text = _settings_text(context)
        files = named_by(text, settings.source(context.files))
        back_up(context.folder, path, text, files, now)
        if not files.left_out:
            return ""
        lacks = phrase("The backup lacks {name}, which is not in the folder of the settings.")
        return tr(lacks, name=Path(files.left_out[0]).name)

    await _write(menu, phrase("Back up"), ".backup", write, lambda name: Note("backup", name))


async def _save_settings(menu: Menu) -> None:
    def write(path: Path) -> None:
        path.write_bytes(_settings_text(menu.context).encode())

    title = phrase("Save settings")
    await _write(menu, title, "-settings.toml", write, lambda name: Note("settings-exported", name))


async def _write(
    menu: Menu,
    title: str,
    ending: str,
    write: Callable[[Path], str | None],
    logged: Callable[[str], Note],
) -> None:
    """`write` may return a warning."""
    context, now = menu.context, menu.context.system.now()
    warnings: list[str | None] = []

    def work(stick: Stick) -> str:
        return exporting.export(
            stick, context.serial, now, ending, lambda path: warnings.append(write(path))
        )

    def done(name: str) -> str:
        context.send(logged(name))
        written = tr("Written: {name}.", name=name)
        return " ".join((written, *filter(None, warnings), tr(stick_job.SAFE)))

    await stick_job.run(menu, title, work, done)


def _settings_text(context: MenuContext) -> str:
    active, file = context.settings, settings.source(context.files)
    return settings.text_that_ran(
        settings.text_of(context.files, active.saved), file, active.as_json
    )
