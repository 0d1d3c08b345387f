from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack, chdir, closing, suppress
from functools import partial
from pathlib import Path

from cabinet import places
from cabinet.app import stopped_page, window
from cabinet.app.hosts import Host, PiHost
from cabinet.app.loop import Loop, StopSignal
from cabinet.app.systemd import Supervisor
from cabinet.building import pins, storage
from cabinet.bundle import ASSETS
from cabinet.cli import options
from cabinet.cli.streams import say
from cabinet.config import reel_file
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.journal.disk import Disk
from cabinet.journal.folder import Damaged, Folder
from cabinet.journal.store import Journal
from cabinet.odds.cache import solve_aside
from cabinet.operator import appearance, approval
from cabinet.operator.news import News
from cabinet.translation import phrase, tr
from cabinet.ui.engine.display import Display

SIM_GAME_SIZE = (1280, 720)


def add_arguments(parser: ArgumentParser) -> None:
    backends = tr(
        "sim: a window with a drawn control panel (the default); pi: fullscreen, on real pins"
    )
    parser.add_argument("--backend", choices=("sim", "pi"), default="sim", help=backends)
    parser.add_argument("--fullscreen", action="store_true", help=tr("fill the screen on sim too"))
    options.add_size(parser, tr("the size of the simulator's window"))
    options.add_seed(parser, tr("on sim, deal the same cards each time"))
    stick = tr("on sim, plug in a USB stick whose root is that folder")
    parser.add_argument("--usb", type=Path, metavar="FOLDER", help=stick)


def run(args: Namespace) -> None:
    stop = StopSignal()

    def solve() -> None:
        approval.bet_odds(options.approved_settings(args))

    solve_aside(places.cache(), options.settings_path(args), solve, _reel_files(args))
    if args.backend == "sim":
        _run_sim(args, stop)
    elif args.usb:
        raise Refusal("--usb is for the sim backend only: plug a real stick into a real cabinet.")
    elif args.seed is None:
        _run_pi(args, stop)
    else:
        raise Refusal(
            "--seed is for the sim backend only: a real cabinet cannot be made to repeat."
        )


def _reel_files(args: Namespace) -> list[Path]:
    with suppress(Refusal):  # It is reported when the settings are approved.
        folder = options.settings_path(args).resolve().parent
        return [reel_file.located(e, folder) for e in options.settings(args).games.reels.machines]
    return []


def _run_sim(args: Namespace, stop: StopSignal) -> None:
    from cabinet.simulator import panel
    from cabinet.simulator.host import SimHost
    from cabinet.simulator.simulation import Simulation

    config = options.approved_settings(args)
    if not window.desktop_found():
        _tour(config, args)
        return
    folder = Folder(args.data or places.data("sim"))

    def start(config: Config, news: News | None = None) -> Simulation:
        appearance.use_theme(config, options.settings_path(args))
        files = places.settings(args.config, folder.path)
        return Simulation(
            config, folder, args.seed, real_time=True, files=files, stick=args.usb, news=news
        )

    sim = start(config)
    rotation = config.display.rotation if args.fullscreen else 0
    shape = SIM_GAME_SIZE[::-1] if config.display.rotation % 180 else SIM_GAME_SIZE
    wanted = panel.window_size(shape, sim.rig.needs_shelf)
    size = None if args.fullscreen else args.size or window.fitting(wanted)
    note = phrase("Simulating the cabinet, with its records in {folder}. Escape stops it.")
    say(tr(note, folder=folder.path))
    with closing(window.open_window(size, rotation)) as display:
        while news := _serve(SimHost(sim), display, Supervisor(), lambda: stop.received):
            sim = start(options.approved_settings(args), news)


def _tour(config: Config, args: Namespace) -> None:
    from cabinet.cli.meters import print_meters
    from cabinet.cli.play import simulated_player
    from cabinet.simulator.script import Script

    say(tr("There is no display here, so the simulator is playing its tour instead."))
    pictures = places.tour()
    pictures.mkdir(parents=True, exist_ok=True)
    with simulated_player(config, args, args.seed or 1, SIM_GAME_SIZE) as player, chdir(pictures):
        script = Script(player, say)
        for line in (ASSETS / "tour.txt").read_text().splitlines():
            with suppress(Refusal):  # It visits games that this configuration may not offer.
                script.do(line)
        print_meters(player.sim.cabinet.status.visible, "table")
    say(tr("The tour's screenshots are in {folder}", folder=pictures))


def _run_pi(args: Namespace, stop: StopSignal) -> None:
    """Under systemd a refusal goes on the cabinet's own screen until its cause is fixed."""
    from cabinet.app import cannot_start_page
    from cabinet.hardware import pi

    supervisor, reported = Supervisor(), ""
    news: News | None = None
    args.config, args.data = (path and path.resolve() for path in (args.config, args.data))
    with closing(window.CabinetScreen()) as screen, pi.scratch_folder() as scratch:
        while not stop.received:
            with ExitStack() as stack:
                try:
                    supervisor.starting()
                    host, display = _open_pi(args, screen, scratch, stack, news)
                except Refusal as error:
                    if not supervisor.present:
                        raise
                    refusal = error
                else:
                    supervisor.describe("In service")
                    if news := _serve(host, display, supervisor, _must_stop(host, stop)):
                        continue
                    return
            if str(refusal) != reported:
                reported = str(refusal)
                say(reported)
                supervisor.describe(f"Out of service: {reported}")
            monitor = None
            with suppress(Refusal):
                monitor = screen.open(cannot_start_page.rotation_in(options.settings_path(args)))
            cannot_start_page.show_until_retry(refusal, monitor, supervisor, lambda: stop.received)


def _open_pi(
    args: Namespace,
    screen: window.CabinetScreen,
    scratch: Path,
    stack: ExitStack,
    news: News | None,
) -> tuple[PiHost, Display]:
    from cabinet.hardware import pi

    config = options.approved_settings(args)
    appearance.use_theme(config, options.settings_path(args))
    folder = Folder(args.data or places.data("pi"))
    folder.check_backend("pi")
    missing = []
    try:
        display = screen.open(config.display.rotation)
    except Refusal as refusal:
        missing.append(str(refusal))
    try:
        board = pi.open_board(scratch)
        stack.callback(board.factory.close)
        stack.callback(board.close)
    except Refusal as refusal:
        missing.append(str(refusal))
    if causes := "\n".join(missing):
        raise Refusal(causes)
    opening = partial(Journal, folder, "pi", Disk())  # It may have years of records to upgrade.
    journal = stack.enter_context(
        closing(stopped_page.waited_for(tr("Starting"), opening, display))
    )
    pi.note_outputs(scratch, pins.outputs(config), config.light_strip)
    host = PiHost(config, journal, board, places.settings(args.config, folder.path), news)
    if not host.cabinet.recorder.latest.free_play and (why := storage.volatile(folder.path)):
        raise Refusal("{cause} {remedy}", cause=tr(why[0]), remedy=tr(why[1]))
    return host, display


def _must_stop(host: PiHost, stop: StopSignal) -> Callable[[], bool]:
    """Volatile storage will do only for free play, so stop if the operator ends that."""
    free_only = storage.volatile(host.cabinet.recorder.journal.folder.path) is not None
    return lambda: stop.received or (free_only and not host.cabinet.recorder.latest.free_play)


def _serve(
    host: Host, display: Display, supervisor: Supervisor, stop: Callable[[], bool]
) -> News | None:
    """Returns news for the next start, if the cabinet has stopped only to start again."""
    cabinet = host.cabinet
    try:
        Loop(host, display, supervisor).run(lambda: stop() or cabinet.restart is not None)
    except Damaged:
        if not cabinet.restart:  # A damaged journal is what a restore is for.
            raise
    if not cabinet.restart:
        return None
    return stopped_page.carry_out(cabinet.restart, cabinet.recorder.latest, display, supervisor)
