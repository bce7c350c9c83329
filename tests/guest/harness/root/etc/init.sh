#!/bin/sh
# The guest's first process: it loads the drivers, then runs what the host sends.
/bin/busybox --install -s /bin
export PATH=/usr/local/bin:/usr/bin:/bin HOME=/root
chmod 755 /
mkdir -p /proc /sys /dev /tmp /run /root /share
chmod 1777 /tmp
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
mkdir /dev/pts
mount -t devpts pts /dev/pts
mount -t debugfs debug /sys/kernel/debug
while read -r module; do insmod "/modules/$module.ko"; done </modules/order
mount -t 9p -o trans=virtio,msize=512000 s /share

until [ -e /dev/snd/pcmC0D0p ] && port=$(ls /dev/vport*p1 2>/dev/null); do sleep 0.1; done
exec <>"$port" >&0 2>&0
echo '<ready>'
exec sh
