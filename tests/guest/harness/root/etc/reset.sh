#!/bin/sh
# Puts the guest back as it was after booting. It must be a child of the first process.
kill -9 -1 2>/dev/null
until read -r children </proc/1/task/1/children; [ "$children" = $$ ]; do sleep 0.02; done
rm -rf /tmp/* /tmp/.[!.]* /root/* /root/.[!.]* /run/*

# Programs that were killed above may have left any VT in graphics mode.
if [ -x /usr/local/bin/scanout-reset ]; then
    scanout-reset --vt 1 --vt 2 --vt 3 --vt 4 >/dev/null
fi
chvt 2
chvt 1
for terminal in /dev/tty[1-4]; do printf '\033c' >"$terminal"; done

# What udev does.
chown root /dev/tty[1-9]
chgrp video /dev/dri/card* 2>/dev/null
chgrp audio /dev/snd/*
chgrp input /dev/input/event*
chmod 660 /dev/dri/card* /dev/snd/* /dev/input/event* 2>/dev/null
exit 0
