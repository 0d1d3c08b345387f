"""What someone does with a stick."""

from PIL import Image

from cabinet.config import reel_file

SPIN = "stack RS BC RT BS; bonus no; pull; press card1; press card2; press card3"


def do(cabinet, *rows):
    """Returns what the page then says."""
    cabinet.open_menu("USB stick", *rows)
    return cabinet.page["message"]


def files_on(stick):
    return sorted(str(each.relative_to(stick)) for each in stick.rglob("*") if each.is_file())


def lines(cabinet):
    return " ".join(cabinet.page["figure"]["lines"])


def picture(path, colour="red"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), colour).save(path)


def theme(folder, colour="red"):
    picture(folder / "logo.png", colour)
    (folder / "theme.toml").write_text('[titles]\nslot = "The Anchor"\n')


def reel_slot(path, backdrop="", title="Lucky"):
    """The classic machine under another name."""
    lines = (reel_file.SHIPPED / "classic.toml").read_text().splitlines()
    own = [f'title = "{title}"', *([f'backdrop = "{backdrop}"'] if backdrop else [])]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join((*own, *(each for each in lines if not each.startswith("title")))))
    if backdrop:
        picture(path.parent / backdrop)
