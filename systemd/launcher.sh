#!/bin/sh
# The installed `cabinet` command. With sudo it runs as the cabinet's own user, so that it leaves
# no file that the service cannot write, and `cabinet doctor` sees what the service sees.
program=/opt/tracs-cabinet/current/bin/cabinet
[ "$(id -u)" = 0 ] || exec "$program" "$@"
umask 027
exec setpriv --reuid=tracs --regid=tracs --init-groups \
    env HOME=/var/cache/tracs-cabinet XDG_CACHE_HOME=/var/cache/tracs-cabinet "$program" "$@"
