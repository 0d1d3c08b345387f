PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: install run test test-long test-boot test-arm update lock soak lint bench endurance sheets pictures reference sounds words

run: $(READY)  ## Play the cabinet on simulated hardware.
	$(BIN)/cabinet run

test: $(READY)
	$(BIN)/pytest -n auto

test-long: $(READY)  ## The exhaustive and statistical tests, and the real window.
	$(BIN)/pytest -n auto -m slow

SUITE ?= trixie
BOOT_WORK ?= /var/tmp/tracs-cabinet-boot/$(SUITE)
ARM_WORK ?= /var/tmp/tracs-cabinet-arm
WITH_VENV := PATH=$(CURDIR)/$(BIN):$$PATH

test-boot: $(READY)  ## Install into a Debian image and boot it. Needs root, debootstrap and QEMU.
	test -d $(BOOT_WORK)/base || $(WITH_VENV) tests/boot/base.sh $(BOOT_WORK) $(SUITE)
	$(WITH_VENV) unshare --mount tests/boot/image.sh $(BOOT_WORK)
	BOOT_WORK=$(BOOT_WORK) $(BIN)/pytest -xvs tests/boot/story.py tests/boot/route.py

test-arm: $(READY)  ## The installer and the quick tests in Debian 13 for arm64. Needs root and QEMU.
	$(WITH_VENV) unshare --mount tests/arm/run.sh $(ARM_WORK)

update: $(READY)  ## A signed bundle for cabinets with no network. KEY=~/.ssh/route TO=/media/stick
	$(BIN)/python -m tools.update "$(or $(KEY),$(error Name your private key: make update KEY=FILE))" \
		--output "$(or $(TO),dist)"

LOCK := $(BIN)/uv pip compile --quiet --upgrade --generate-hashes --no-header --no-annotate \
	--only-binary :all: --python-version 3.11 --python-platform aarch64-manylinux_2_36

lock: $(READY)  ## Pin the newest libraries, with their hashes, for the installer and for updates.
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(LOCK) pyproject.toml --output-file systemd/cabinet.lock
	echo hatchling | $(LOCK) - --output-file systemd/build.lock

soak: $(READY)  ## A million events on fifteen simulated cabinets, with every cent checked.
	$(BIN)/python -m tests.soak $(SOAK)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)  ## TOPICS="frames odds" runs just those.
	$(BIN)/python -m compileall -q cabinet
	$(BIN)/python -m benchmarks $(TOPICS)

endurance: $(READY)  ## 100,000 games through the real screens, watching memory.
	$(BIN)/python -m benchmarks.endurance

sheets: $(READY)  ## Contact sheets of every screen, in build/sheets. SHEETS="slot 800x480" makes fewer.
	$(BIN)/python -m tools.sheets $(SHEETS)

pictures: $(READY)  ## The animation and screenshots in docs/images.
	$(BIN)/python -m tools.pictures

reference: $(READY)  ## Write docs/configuration.md from the model.
	$(BIN)/python -m tools.reference

sounds: $(READY)  ## Render the shipped themes' sounds and music.
	$(BIN)/python -m tools.sounds.recipes
	$(BIN)/python -m tools.sounds.tunes
	$(BIN)/python -m tools.sounds.themes

words: $(READY)  ## Bring the template and the catalogues in assets/languages up to date.
	$(BIN)/python -m tools.words

POKER := poker-agents poker-opponent poker-measure poker-compare
.PHONY: $(POKER)

$(POKER): poker-%: $(READY)  ## Train Poker TRACS's agents, or their opponent; measure it; check it.
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[train]'
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tools.poker $*

install: $(READY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q cabinet
	touch $@
