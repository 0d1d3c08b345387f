from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from cabinet.cli import options
from cabinet.cli.streams import say
from cabinet.config.loader import MAX_BYTES
from cabinet.journal.backup import back_up
from cabinet.journal.opening import reading
from cabinet.operator.named_files import named_by
from cabinet.operator.settings import text_that_ran
from cabinet.translation import phrase, tr
from cabinet.user_text import read_verbatim


def add_arguments(parser: ArgumentParser) -> None:
    purpose = tr("a new file, or a folder to make a dated one in (by default, this folder)")
    parser.add_argument("target", nargs="?", default=".", help=purpose)


def run(args: Namespace) -> None:
    folder, path = options.report_folder(args), Path(args.target)
    if path.is_dir() or args.target.endswith("/"):
        path /= f"cabinet-{datetime.now():%Y%m%d-%H%M%S}.backup"
    file = options.settings_path(args)
    written = read_verbatim(file, MAX_BYTES)
    with reading(folder) as reader:
        text = text_that_ran(written, file, reader.settings(reader.state().settings))
    if text != written:
        note = phrase("The cabinet last ran on other settings than {file}. The backup has its own.")
        say(tr(note, file=file))
    files = named_by(text, file)
    back_up(folder, path, text, files)
    for name in files.left_out:
        note = phrase("The backup lacks {name}, which is not in the folder of the settings.")
        say(tr(note, name=name))
    print(path)
