#!/bin/bash
# Turns Raspberry Pi OS Lite into a cabinet. docs/building.md lists everything that it changes.
set -Eeuo pipefail
umask 022

HERE=$(dirname "$(realpath "$0")")
CHECKOUT=$(dirname "$HERE")
NAME=tracs-cabinet
PROGRAM=/opt/$NAME
DATA=/var/lib/$NAME
CACHE=/var/cache/$NAME
BACKUPS=/var/backups/$NAME
SETTINGS=$DATA/settings.toml
FIRMWARE=/boot/firmware
STAMP=$(date +%Y%m%d-%H%M%S)-$$
RELEASE=$PROGRAM/$STAMP
UNITS=/etc/systemd/system
KEYS=/etc/$NAME/update-keys
OVERLAY=overlayroot=tmpfs:recurse=0

# alsa-utils brings the sound library, whose own name differs from one release to the next.
PACKAGES=(
    python3-venv python3-lgpio polkitd openssh-client alsa-utils fonts-noto-core fonts-noto-cjk
    libdrm2 libgbm1 libegl1 libgles2 libgl1 libgl1-mesa-dri libudev1
)
QUIET=" quiet loglevel=1 logo.nologo vt.global_cursor_default=0 systemd.show_status=false"
declare -A PLACES=(
    [tracs-stick.service]=$UNITS/tracs-stick.service
    [tracs-clock.service]=$UNITS/tracs-clock.service
    [tracs-writable.service]=$UNITS/tracs-writable.service
    [tracs-update.service]=$UNITS/tracs-update.service
    [tracs-update-finish.service]=$UNITS/tracs-update-finish.service
    [users.conf]=/etc/sysusers.d/$NAME.conf
    [watchdog.conf]=/etc/systemd/system.conf.d/90-$NAME.conf
    [logs.conf]=/etc/systemd/journald.conf.d/90-$NAME.conf
    [remount.conf]=$UNITS/systemd-remount-fs.service.d/90-$NAME.conf
    [gpio.rules]=/etc/udev/rules.d/90-$NAME.rules
    [menu.rules]=/etc/polkit-1/rules.d/50-$NAME.rules
    [launcher.sh]=/usr/local/bin/cabinet
)
AT_BOOT=("$NAME" tracs-clock tracs-writable tracs-update-finish)

profiles() { basename -s .toml "$CHECKOUT"/config/*.toml | xargs; }

usage() {
    cat <<END
Usage: sudo $0 [--profile NAME|FILE] [--update-key FILE]... [--dry-run]
       sudo $0 --read-only on|off
       sudo $0 --uninstall

Installs this checkout, or upgrades to it. The journal and the settings are always kept.

  --profile NAME|FILE  the settings to start from, if there are none yet: a file of your own,
                       or one of: $(profiles) (the default is cabinet)
  --update-key FILE    take updates from a USB stick if they are signed by this public key. The
                       keys that you give replace any that were enrolled before
  --read-only on|off   from the next boot, keep the system from writing to the card, or stop doing so
  --dry-run            print each change, and make none
  --uninstall          remove the program and undo the changes to the system
END
}

refuse() {
    echo "$*" >&2
    exit 1
}

# Every change goes through here, so that a dry run cannot make one.
run() {
    if $dry_run; then echo "would run: $*"; else "$@"; fi
}

booted() { [[ -d /run/systemd/system ]]; }

quietly() { "$@" >/dev/null; }

# A power cut leaves the old file or the new, never a Pi that cannot boot.
replace() {
    local path=$1 text=$2
    if [[ -e $path ]]; then
        [[ $(<"$path") != "$text" ]] || return 0
        run install -D -m 644 "$path" "$BACKUPS/$STAMP$path"
    fi
    if $dry_run; then
        echo "would write: $path"
        [[ ! -e $path ]] || diff "$path" - <<<"$text" || true
        return
    fi
    mkdir -p "${path%/*}"
    echo "$text" >"$path.new"
    [[ $text != '#!'* ]] || chmod 755 "$path.new"
    sync "$path.new"
    mv "$path.new" "$path"
}

plain_config() { sed "/^# BEGIN $NAME/,/^# END $NAME/d" $FIRMWARE/config.txt; }

plain_cmdline() {
    local words
    words=$(tr -d '\r' <$FIRMWARE/cmdline.txt)
    [[ $words != *"$QUIET"* ]] || words=${words/console=tty3/console=tty1}
    echo "${words/"$QUIET"/}"
}

without_overlay() { sed -E 's/(^| )overlayroot=[^ ]*//g; s/^ +//'; }

check_system() {
    [[ -e $FIRMWARE/config.txt && -e $FIRMWARE/cmdline.txt ]] ||
        echo "There is no $FIRMWARE/config.txt. Use Raspberry Pi OS Lite, Bookworm or later."
    [[ $(getconf LONG_BIT) == 64 ]] ||
        echo "This system is 32-bit. Write the 64-bit Raspberry Pi OS Lite to the card."
    [[ $(findmnt -no FSTYPE /) != overlay || -n $read_only ]] ||
        echo "The root is read-only, so no change would last. Run this with --read-only off, and reboot."
    [[ ! -L $PROGRAM/previous ]] || echo "An update is under way. Wait for it, or reboot."
    [[ $read_only != on || -e $UNITS/tracs-writable.service ]] ||
        echo "Install this release first, by running this with no --read-only."
    if ! $uninstall && [[ -z $read_only ]] && [[ -e /etc/systemd/system/display-manager.service &&
        $(systemctl get-default) == graphical.target ]]; then
        echo "A desktop would hold the screen. Run: sudo systemctl set-default multi-user.target"
    fi
}

choose_settings() {
    local shipped=${profile,,}
    shipped=$CHECKOUT/config/${shipped%.toml}.toml
    if [[ -z $profile ]]; then
        settings=$CHECKOUT/config/cabinet.toml
    elif [[ -f $profile ]]; then
        settings=$profile
    elif [[ -f $shipped ]]; then
        settings=$shipped
    else
        refuse "There is no profile \"$profile\". Name a file, or one of: $(profiles)."
    fi
    if [[ -e $SETTINGS ]]; then
        [[ -z $profile ]] || cmp -s "$settings" $SETTINGS ||
            echo "Keeping $SETTINGS. To start again from $settings, move it away first."
        settings=$SETTINGS
    fi
}

install_packages() {
    run env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# As ssh-keygen's allowed signers, whatever editor has saved the files.
allowed_signers() {
    local file key
    for file in "${update_keys[@]}"; do
        [[ -f $file ]] || refuse "There is no key file \"$file\"."
        key=$(head -c 16384 "$file" | tr -d '\0\r' | sed $'1s/^\xef\xbb\xbf//' | awk 'NF { print $1, $2 }')
        [[ $key != -----BEGIN* ]] ||
            refuse "$file is a private key, which must never be on a cabinet. Give the .pub file."
        [[ $key =~ ^(ssh|ecdsa|sk)-[^\ ]+\ AAAA[A-Za-z0-9+/=]+$ ]] &&
            { ! command -v ssh-keygen || ssh-keygen -l -f - <<<"$key"; } &>/dev/null ||
            refuse "$file is not one public key. Give the .pub file that ssh-keygen made."
        echo "tracs namespaces=\"$NAME-update\" $key"
    done
}

# A release gets a folder of its own, so the one in use is untouched until this one has passed.
build_release() {
    run apt-get update -qq
    install_packages "${PACKAGES[@]}"
    $dry_run || trap 'rm -rf "$RELEASE" "$RELEASE.wheel"' EXIT
    run "$HERE/make-wheel.sh" "$RELEASE.wheel" /usr/bin/python3
    run "$HERE/make-release.sh" "$RELEASE" "$RELEASE.wheel"/*.whl
    run quietly "$RELEASE/bin/cabinet" check --config "$settings" ||
        refuse "Correct those settings and run this again. The cabinet has not been changed."
    trap - EXIT
}

# A theme's folder is named from its settings file, so the two move together.
copy_theme() {
    local theme
    $dry_run && return
    theme=$("$RELEASE/bin/python" -I -c 'import pathlib, sys
from cabinet.config import loader
print(loader.load(pathlib.Path(sys.argv[1])).machine.theme)' "$settings")
    [[ ! -d $CHECKOUT/assets/themes/${theme,,} || $theme == *[./]* ]] || return 0
    if [[ $theme == [/~]* || $theme == . || /$theme/ == */../* ]]; then
        echo "Copy the theme $theme into $DATA/themes, and choose it in the operator's menu."
    else
        run mkdir -p "$DATA/$theme"
        run cp -RT "$(dirname "$(realpath "$settings")")/$theme" "$DATA/$theme"
        run chown -hR tracs:tracs "$DATA/$theme"
    fi
}

# So are reel files, and their pictures and sounds are named from them.
copy_reel_files() {
    local file from
    $dry_run && return
    from=$(dirname "$(realpath "$settings")")
    "$RELEASE/bin/python" -I -c 'import os, pathlib, sys
from cabinet.config import loader, reel_file
rules = loader.load(pathlib.Path(sys.argv[1])).games.reels
for entry, design in zip(rules.machines, rules.designs):
    if reel_file.is_path(entry):
        own = [design.backdrop, *(name for each in design.symbols for name in (each.image, each.sound))]
        for name in [os.path.basename(entry), *filter(None, own)]:
            print(os.path.normpath(os.path.join(os.path.dirname(entry), name.strip())))' "$settings" |
        while IFS= read -r file; do
            if [[ $file == /* || $file == ../* ]]; then
                echo "Copy $file into $DATA, and name it from there: the cabinet may not reach it."
            elif [[ -f $from/$file ]]; then
                run install -D -m 640 "$from/$file" "$DATA/$file"
            fi
        done
    run chown -hR --from=root tracs:tracs $DATA
}

set_up_boot() {
    local pins='(the lines from: cabinet wiring --boot)' words
    $dry_run || pins=$("$RELEASE/bin/cabinet" wiring --boot --config "$settings")
    [[ -e $FIRMWARE/config.txt && -e $FIRMWARE/cmdline.txt ]] || return 0
    replace $FIRMWARE/config.txt "$(
        printf '%s\n' "$(plain_config)" "# BEGIN $NAME (its installer rewrites this part)" \
            '[all]' disable_splash=1 dtparam=watchdog=on "$pins" "# END $NAME"
    )"
    words=$(plain_cmdline)
    replace $FIRMWARE/cmdline.txt "${words/console=tty1/console=tty3}$QUIET"
}

install_cabinet() {
    local file unit old signers was_running=false
    signers=$(allowed_signers) || exit
    choose_settings
    build_release
    for file in "${!PLACES[@]}"; do replace "${PLACES[$file]}" "$(<"$HERE/$file")"; done
    [[ -z $signers ]] || replace $KEYS "$signers"
    run systemd-sysusers "${PLACES[users.conf]}"
    [[ ${SUDO_USER:-root} == root ]] || run usermod --append --groups tracs "$SUDO_USER"
    run install -d -o tracs -g tracs -m 750 $DATA $CACHE
    if [[ $settings != "$SETTINGS" ]]; then
        copy_theme
        copy_reel_files
        run install -o tracs -g tracs -m 640 "$settings" $SETTINGS
    fi
    set_up_boot

    if booted && systemctl is-active --quiet $NAME; then
        was_running=true
        run systemctl stop $NAME
    fi
    run sync
    run ln -sfn "$RELEASE" $PROGRAM/current
    # Through the link, so that an update changes the program and its unit in one step.
    run ln -sfn $PROGRAM/current/system/$NAME.service $UNITS/$NAME.service
    run systemctl --quiet mask getty@tty1.service
    for unit in "${AT_BOOT[@]}"; do
        run ln -sfn "$UNITS/$unit.service" "$UNITS/multi-user.target.wants/$unit.service"
    done
    for old in "$PROGRAM"/2*; do
        [[ $old == "$RELEASE" || ! -d $old ]] || run rm -rf "$old"
    done
    # As the cabinet's user, this solves the odds now to spare the first boot. It also says if the
    # journal is locked, which is no reason to stop: the cabinet's screen will say so too.
    run quietly "${PLACES[launcher.sh]}" check || true
    run sync
    if booted; then run systemctl daemon-reload; fi
    if $was_running; then run systemctl start $NAME; fi
    [[ -n $signers || -e $KEYS ]] ||
        echo "No key is enrolled, so this cabinet will take no update from a stick. See --update-key."
    $dry_run || echo "Installed. The settings are in $SETTINGS. To finish, run: sudo reboot"
}

# The word in cmdline.txt is all that differs, whoever put it there.
set_read_only() {
    local words
    [[ -e $FIRMWARE/cmdline.txt ]] || return 0
    words=$(tr -d '\r' <$FIRMWARE/cmdline.txt | without_overlay)
    if [[ $read_only == on ]]; then
        if [[ ! -e /usr/share/initramfs-tools/scripts/init-bottom/overlayroot ]]; then
            run apt-get update -qq
            install_packages overlayroot busybox
        fi
        words="$OVERLAY $words"
    fi
    [[ $(findmnt -no FSTYPE --target $FIRMWARE | tail -1) != overlay ]] ||
        refuse "$FIRMWARE is under the overlay too. Turn it off in raspi-config."
    [[ -w $FIRMWARE ]] || run mount -o remount,rw $FIRMWARE
    replace $FIRMWARE/cmdline.txt "$words"
    run sync
    $dry_run || echo "The read-only root will be $read_only after: sudo reboot"
}

uninstall_cabinet() {
    local unit
    if [[ -e $UNITS/$NAME.service ]]; then
        if booted; then run systemctl stop $NAME tracs-clock || true; fi
        run systemctl --quiet unmask getty@tty1.service
    fi
    run rm -rf "${PLACES[@]}" $UNITS/$NAME.service "${KEYS%/*}" $PROGRAM $CACHE
    for unit in "${AT_BOOT[@]}"; do run rm -f "$UNITS/multi-user.target.wants/$unit.service"; done
    if [[ -e $FIRMWARE/config.txt && -e $FIRMWARE/cmdline.txt ]]; then
        replace $FIRMWARE/config.txt "$(plain_config)"
        replace $FIRMWARE/cmdline.txt "$(plain_cmdline | without_overlay)"
    fi
    if booted; then run systemctl daemon-reload; fi
    $dry_run || echo "Uninstalled. The journal and the settings are still in $DATA."
}

profile='' read_only='' update_keys=() dry_run=false uninstall=false
while (($#)); do
    case $1 in
    --profile)
        (($# > 1)) || refuse "--profile needs a file, or one of: $(profiles)."
        profile=$2
        shift
        ;;
    --profile=*) profile=${1#*=} ;;
    --update-key)
        (($# > 1)) || refuse "--update-key needs the .pub file of a key."
        update_keys+=("$2")
        shift
        ;;
    --update-key=*) update_keys+=("${1#*=}") ;;
    --read-only)
        read_only=${2:-unset}
        (($# == 1)) || shift
        ;;
    --read-only=*) read_only=${1#*=} ;;
    --dry-run) dry_run=true ;;
    --uninstall) uninstall=true ;;
    -h | --help) usage && exit ;;
    *) refuse "There is no option \"$1\". See: $0 --help" ;;
    esac
    shift
done
read_only=${read_only,,}
[[ $read_only =~ ^(on|off|)$ ]] || refuse "--read-only needs on or off."
if [[ -n $read_only ]] && { $uninstall || [[ -n $profile ]] || ((${#update_keys[@]})); }; then
    refuse "Give --read-only on its own, after installing."
fi

problems=$(check_system)
if $dry_run; then
    [[ -z $problems ]] || echo "A real run would stop here: $problems" >&2
else
    [[ -z $problems ]] || refuse "$problems"
    ((EUID == 0)) || refuse "This changes the system, so run it with sudo, or add --dry-run."
fi
trap 'echo "That step failed. Mend its cause and run this again; doing so is always safe." >&2' ERR
if $uninstall; then
    uninstall_cabinet
elif [[ -n $read_only ]]; then
    set_read_only
else
    install_cabinet
fi
