#!/bin/bash
# A Pi with no battery forgets the time, so it goes on from the last that it knew.
set -euo pipefail
SAVED=/opt/tracs-cabinet/clock  # Its date is the time, and it holds the time zone.
LAST_COMMIT=/var/lib/tracs-cabinet/witness
RTC=/sys/class/rtc/rtc0/since_epoch
YEAR_2020=1577836800

save() {
    local zone
    zone=$(readlink /etc/localtime || true)
    [[ -e $SAVED && $(<$SAVED) == "$zone" ]] || echo "$zone" >$SAVED
    touch $SAVED
    sync $SAVED
}

knows_the_time() {
    [[ -e /run/systemd/timesync/synchronized ]] || (($(cat $RTC 2>/dev/null || echo 0) > YEAR_2020))
}

# Backwards too: systemd's own saved time is stale once the clock has been set by hand.
restore() {
    local last uptime
    [[ -e $SAVED && ! -e /run/tracs-clock-restored ]] || return 0
    # A read-only root forgets the zone as well.
    [[ $(findmnt -no FSTYPE /) != overlay || -z $(<$SAVED) ]] || ln -sfn "$(<$SAVED)" /etc/localtime
    if ! knows_the_time; then
        last=$({ stat -c %Y $SAVED $LAST_COMMIT 2>/dev/null || true; } | sort -n | tail -1)
        read -r uptime _ </proc/uptime
        date --set "@$((last + ${uptime%.*}))"
    fi
}

case $1 in
restore) restore && touch /run/tracs-clock-restored ;;
save) save ;;
keep) while save; do sleep 60; done ;;
esac
