"""Where a restore must write the settings, for the cabinet to read them."""

import os
from pathlib import Path

from cabinet import places
from cabinet.errors import Refusal, legible
from cabinet.journal.folder import Folder
from cabinet.journal.snapshot import SettingsFile
from cabinet.translation import phrase, tr

_LEFT_ALONE = phrase(
    "The cabinet ran on {file}, which was left alone. If it is still started with that file, run "
    "this again with --config naming it."
)


def chosen(
    folder: Folder, asked: Path | None, named: bool, ran_on: SettingsFile | None
) -> tuple[tuple[Path, ...], list[str]]:
    """The files, and what the operator must know of any that is left alone."""
    if asked is None:
        return (), []
    files, notes = [Path(os.path.realpath(asked.parent), asked.name)], []
    if folder.path == Path(os.path.realpath(places.INSTALLED)):  # The service has no --config.
        files.append(folder.path / "settings.toml")
    if ran_on:
        file, home = (Path(os.fsdecode(each)) for each in (ran_on.file, ran_on.data_folder))
        if file.parent == home:
            files.append(folder.path / file.name)
        # A folder that has been copied must not change the settings of the one that it came from.
        elif not named and home == folder.path and file.is_file():
            files.append(file)
        elif file not in files:
            notes.append(tr(_LEFT_ALONE, file=legible(str(file))))
    elif not named:
        files += sorted(folder.path.glob("settings-*.toml"))
        notes.append(tr("If the cabinet is started with --config, run this again with the same."))
    for path in files:
        target = Path(os.path.realpath(path))
        obstructed = os.path.lexists(target) and not target.is_file()
        if obstructed or not os.access(target.parent, os.W_OK):
            raise Refusal(
                "{path} cannot be written. Check it, or keep the present settings.", path=path
            )
    return tuple(dict.fromkeys(files)), notes
