#!/bin/bash
# Mounts the one USB stick for the operator's menu, or unmounts it. The menu words each exit status.
set -uo pipefail
AT=/media/tracs-stick
NONE=10 SEVERAL=11 OTHER_FORMAT=12 UNREADABLE=13

# Not an empty card reader, nor a disk that the system has mounted, as when the Pi boots from USB.
sticks() {
    local disk bus bytes
    lsblk --nodeps --noheadings --paths --bytes --raw --output NAME,SIZE,TRAN |
        while read -r disk bytes bus; do
            [[ $bus == usb && $bytes != 0 && -z $(lsblk --noheadings --raw --output MOUNTPOINTS "$disk") ]] &&
                echo "$disk"
        done
}

open() {
    local disks volume kind options=noexec,nosuid,nodev,noatime,uid=tracs,gid=tracs,fmask=0177,dmask=0077
    ! mountpoint --quiet $AT || umount --lazy $AT
    udevadm settle --timeout=10
    mapfile -t disks < <(sticks)
    ((${#disks[@]} > 0)) || exit $NONE
    ((${#disks[@]} == 1)) || exit $SEVERAL
    # The largest, since a Mac puts a small EFI partition first.
    read -r volume kind < <(
        lsblk --noheadings --paths --raw --sort SIZE --output NAME,FSTYPE "${disks[0]}" |
            awk '$2 { last = $0 } END { print last }'
    )
    [[ $kind == vfat || $kind == exfat ]] || exit $OTHER_FORMAT
    [[ $kind == exfat ]] || options+=,utf8
    mount --mkdir --types "$kind" --options $options "$volume" $AT || exit $UNREADABLE
}

close() {
    sync --file-system $AT && umount $AT && return
    umount --lazy $AT
    exit 1
}

case $1 in open | close) "$1" ;; esac
