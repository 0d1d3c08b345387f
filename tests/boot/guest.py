"""The installed card in QEMU, with a monitor to look at, a keyboard, a header and a shell."""

import json
import shutil
import socket
import subprocess
import time

import pygame

SIZE = (800, 480)
PATIENCE_S = 180  # Only stops a failure from hanging: emulation on a busy machine is slow.
SERVICE = "tracs-cabinet"
DATA = "/var/lib/tracs-cabinet"
HEADER = "/sys/module/header/parameters"
WIRE = f"{HEADER}/wire"
_END = "end of answer "
_DEVICES = ("qemu-xhci", "usb-kbd", "i6300esb", "intel-hda", "hda-output,audiodev=silence")


def until(found, what, pause_s=0.5, patience_s=PATIENCE_S):
    give_up_s = time.monotonic() + patience_s
    while not (result := found()):
        assert time.monotonic() < give_up_s, f"Gave up waiting for {what}"
        time.sleep(pause_s)
    return result


class Guest:
    def __init__(self, work, name):
        self.work = work
        self.own = work / name
        self.own.mkdir(exist_ok=True)
        self._qemu = None
        self.new_card()

    def new_card(self):
        """As the installer left it."""
        card = ("-b", self.work / "card.img", "-F", "raw", "-f", "qcow2", self.own / "card.qcow2")
        subprocess.run(("qemu-img", "create", "-q", *card), check=True)
        shutil.copy(self.work / "firmware.img", self.own)

    def switch_on(self, size=SIZE, clock="utc"):
        """`clock` is what its battery clock reads."""
        root, firmware = self.work / "root", self.own / "firmware.img"
        cmdline = subprocess.check_output(("mtype", "-i", firmware, "::cmdline.txt"), text=True)
        (shell, shell_end), (self.acceptor, acceptor_end) = socket.socketpair(), socket.socketpair()
        options = {
            "-M": ["q35"],
            "-m": [1024],
            "-cpu": ["Nehalem"],
            "-display": ["none"],
            "-qmp": ["stdio"],
            "-action": ["watchdog=none"],  # Emulated, systemd's own reload can outlast the chip.
            "-kernel": root.glob("boot/vmlinuz-*"),
            "-initrd": root.glob("boot/initrd.img-*"),
            "-append": [
                cmdline.strip()
                + ("" if size == SIZE else " video=Virtual-1:{}x{}@30".format(*size))
            ],
            "-drive": [
                f"file={self.own / 'card.qcow2'},if=virtio",
                f"file={firmware},if=virtio,format=raw",
            ],
            "-rtc": [f"base={clock}"],
            "-chardev": [
                f"socket,id=shell,fd={shell_end.fileno()}",
                f"socket,id=acceptor,fd={acceptor_end.fileno()}",
            ],
            "-serial": [f"file:{self.own / 'console.log'}", "chardev:shell"],
            "-audiodev": ["none,id=silence"],
            "-device": (
                f"bochs-display,xres={size[0]},yres={size[1]},vgamem=128M,romfile=",
                *_DEVICES,
            ),
        }
        words = [
            word for name, values in options.items() for v in values for word in (name, str(v))
        ]
        with shell, shell_end, acceptor_end:
            self._qemu = subprocess.Popen(
                ("qemu-system-x86_64", "-nodefaults", "-no-reboot", *words),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                pass_fds=(shell_end.fileno(), acceptor_end.fileno()),
            )
            shell.settimeout(PATIENCE_S)
            self._shell = shell.makefile("rw", errors="replace")
        self.monitor("qmp_capabilities")
        while "hello" not in self._line():
            pass

    @property
    def is_on(self):
        return self._qemu.poll() is None

    def pull_plug(self):
        """Whatever the guest's kernel had not yet written to the card is gone."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.communicate()
            self._qemu = None
            self._shell.close()
            self.acceptor.close()

    def monitor(self, command, **arguments):
        request = json.dumps({"execute": command, "arguments": arguments})
        print(request, file=self._qemu.stdin, flush=True)
        while "return" not in (reply := json.loads(self._qemu.stdout.readline())):
            assert "error" not in reply, reply
            if reply.get("event") == "WATCHDOG":
                print("The watchdog chip went unfed.")

    def attempt(self, command):
        """A shell command's exit status, and all that it printed."""
        print(f"({command}) </dev/null 2>&1; echo {_END}$?", file=self._shell, flush=True)
        text = ""
        while _END not in text:
            text += self._line()
        output, _, status = text.rpartition(_END)
        return int(status), output.strip()

    def sh(self, command):
        status, output = self.attempt(command)
        assert status == 0, f"{command}: {output}"
        return output

    def service(self, name):
        return self.sh(f"systemctl show --value -p {name} {SERVICE}")

    def report(self, name):
        return json.loads(self.sh(f"cabinet {name} --format json 2>/dev/null"))

    def pin(self, number):
        return self.sh(f"cat {WIRE}")[number]

    def pulse(self, number):
        """At real-time priority, or a busy guest can stretch it past any valid width."""
        edges = f"echo {number} 0 >{WIRE}; sleep 0.06; echo {number} 1 >{WIRE}; sleep 0.06"
        self.sh(f"chrt --fifo 50 sh -c '{edges}'")

    def press(self, key):
        self.monitor("send-key", keys=[{"type": "qcode", "data": key}])

    def screen(self):
        self.monitor("screendump", filename=str(self.own / "screen.ppm"))
        return pygame.image.load(self.own / "screen.ppm")

    def keep(self, name, picture=None):
        pygame.image.save(picture or self.screen(), self.own / f"{name}.png")

    def _line(self):
        line = self._shell.readline()
        assert line, "The guest has gone"
        return line
