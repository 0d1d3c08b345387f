"""The trainer, notices, the menu and the simulator, and the largest amounts."""

from datetime import datetime

from benchmarks.scenes import ROYAL, Tour
from cabinet.games.registry import GAMES
from tools.stories.shots import Story, during, end, shot, window
from tools.studio import touring

_PAT = ROYAL[2]


def trainer() -> Story:
    with touring(trainer__hint=True, trainer__warn=True) as tour:
        tour.insert()
        yield end("slot, hint on offer", tour.play("deal", "RT BS RC RT"))
        yield end("slot, hint", tour.play("hint"))
        yield end("slot, score", tour.play("card2 card1 card3"))
        end("", tour.open("video-poker"))
        yield end("poker, hint on offer", tour.play("deal", "Js Jh 4d 7c 2s"))
        yield end("poker, hint", tour.play("hint"))
        yield end("poker, warning", tour.play("hold3 deal"))
        yield end("poker, score", tour.play("deal"))
        for game in ("wild", "booty"):
            end("", tour.open(game))
            yield end(f"{game}, hint", tour.play("deal hint"))
            end("", tour.wander(0))


def notices() -> Story:
    with touring() as tour:
        tour.insert()
        yield end("hand pay", tour.play("cash-out"))
        tour.player.press("service")
        yield shot("attendant", tour.scene)
    with touring("hopper") as tour:
        tour.player.insert(100, 100)
        yield shot(
            "payout", next(s for s in tour.play("cash-out") if s.view.screen_name == "payout")
        )
    for fault in ("hopper-empty", "hopper-jam", "coin-jam", "disk-full"):
        with touring("hopper") as tour:
            tour.player.insert(100)
            tour.player.fault(fault)
            tour.player.press("cash-out")
            tour.player.wait(20_000)
            yield shot(fault, tour.scene)
            if fault == "hopper-jam":
                tour.player.press("service")
                yield shot(f"{fault}, attended", tour.scene)
    with touring(machine__free_play=True) as tour:
        yield shot("free play", tour.scene)
        tour.player.signal("coin", *[30, 100] * 25)
        yield shot("kept credit", tour.scene)
    with touring(machine__start_game="poker") as tour:
        tour.player.insert(100)
        tour.player.push("hold4")
        yield shot("cash out?", tour.scene)
        tour.player.press("deal")
        tour.player.wait(282_000)
        yield shot("countdown", tour.scene)
        banners = ((scene, scene.view.banner) for scene in tour.wait(20_000))
        yield shot("finishing", next(s for s, banner in banners if banner and not banner.seconds))


def menu() -> Story:
    with touring("hopper") as tour:
        tour.insert()
        end("", tour.wander(12))
        tour.player.press("service")
        yield from _menu_pages(tour, depth=2)
    with touring("quarters") as tour:
        player = tour.player
        player.press("service")
        for row in ("Games", "Video Poker", "Use the machine's coin", "Coin sizes"):
            player.pick(row)
        player.press("save")
        yield shot("back to the machine's coin", tour.scene)
        player.press("discard")
        player.press("back")
        player.pick("Target return")
        yield shot("a target", tour.scene)
        player.enter("20.00")
        yield shot("out of reach", tour.scene)
        player.enter("92.00")
        yield shot("fitted", tour.scene)


def books() -> Story:
    with touring(
        "hopper", cash__venue_share=37.5, machine__serial="Crown & Anchor, no. 12"
    ) as tour:
        player = tour.player
        tour.insert()
        end("", tour.wander(12))
        player.fault("coin-jam")
        player.power_cut()
        player.fault("clear")
        player.press("service")
        player.press("menu")
        player.pick("Timeline")
        player.pick("Started")
        yield shot("timeline", tour.scene)
        player.press("down")
        yield shot("a jam", tour.scene)
        player.press("go-to-time")
        yield shot("go to a time", tour.scene)
        player.press("ok")
        player.press("back")
        player.pick("Collect and close")
        yield shot("count", tour.scene)
        player.press("minus")
        for action, title in ("ok", "counted"), ("confirm", "last check"), ("confirm", "closed"):
            player.press(action)
            yield shot(title, tour.scene)
        player.press("down")
        yield shot("statement", tour.scene)
        player.press("resume")
        player.press("service")
        player.pick("Accounting")
        player.pick("Serial and release")
        yield shot("serial", tour.scene)
        player.press("resume")
        tour.sim.system.set_clock(datetime(2020, 1, 5))
        player.press("service")
        yield shot("the clock is behind", tour.scene)
        player.pick("Collect and close")
        player.enter("262.50")
        player.pick("Hopper")
        player.enter("4")
        player.press("confirm")
        yield shot("a slip", tour.scene)


def _menu_pages(tour: Tour, depth: int) -> Story:
    """The open page, and the first few that it leads to."""
    page = tour.scene.view.page
    assert page
    yield shot(page.title, tour.scene)
    for row in page.rows[: (0, 2, None)[depth]]:
        if row.kind == "open":
            tour.player.press("select")
            yield from _menu_pages(tour, depth - 1)
            tour.player.push("hold5")
        tour.player.press("down")


def panel() -> Story:
    for profile in ("cabinet", "hopper", "cctalk"):
        with touring(profile) as tour:
            tour.player.insert(100)
            yield window(profile, tour)
            tour.player.press("cash-out")
            tour.player.fault("coin-jam")
            yield window(f"{profile}, jammed", tour)
    bills = {"signal": {"pin": 17}, "coins": {"1": 500, "2": 1000, "4": 2000}}
    with touring("euro", bill_validator=bills) as tour:
        yield window("euro, with bills", tour)
    with touring(machine__currency="JPY", pulse_acceptor__pulse_cents=10) as tour:
        yield window("yen", tour)


def extremes() -> Story:
    """A seven-digit credit, won at the dearest coin, under the longest name."""
    with touring(
        machine__name="The Wonderful Westward Ho! Games Museum!",
        machine__currency="kr.",
        games__video_poker__coin_sizes=[500],
    ) as tour:
        tour.insert()
        end("", tour.open("video-poker"))
        yield from during("royal", tour.play(_PAT, ROYAL[1]), 5000)
        yield end("lobby", tour.play("games"))
        for game in GAMES:
            yield end(game, tour.open(game))
        yield end("hand pay", tour.play("cash-out"))
