"""A UDP relay on loopback that loses, duplicates, delays and reorders packets.

To play through it:  python3 tests/cli/lossy_relay.py HOST_PORT
"""

import heapq
import random
import select
import socket
import sys
import threading
import time

LOOPBACK = "127.0.0.1"


def udp_socket():
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.bind((LOOPBACK, 0))
    return made


class LossyRelay:
    """Joiners call `port`. Each way, a packet takes 30 to 70 ms, or is lost one time in four."""

    LOSS, DUPLICATION, DELAY = 0.25, 0.1, (0.03, 0.07)

    def __init__(self, host_port, seed=0):
        self.host = (LOOPBACK, host_port)
        self.random = random.Random(seed)
        self.front = udp_socket()
        self.port = self.front.getsockname()[1]
        self.backs = {}  # a socket for each joiner, so that the host can tell them apart
        self.flying = []
        self.lost = self.passed = 0
        self.stop_reader, self.stop_writer = socket.socketpair()
        self.thread = threading.Thread(target=self.run, daemon=True)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.stop_writer.close()
        self.thread.join()
        for each in (self.front, self.stop_reader, *self.backs.values()):
            each.close()

    def run(self):
        while True:
            wait = max(0, self.flying[0][0] - time.monotonic()) if self.flying else None
            watched = [self.stop_reader, self.front, *self.backs.values()]
            for ready in select.select(watched, [], [], wait)[0]:
                if ready is self.stop_reader:
                    return
                self.receive(ready)
            while self.flying and self.flying[0][0] <= time.monotonic():
                _, _, sender, packet, address = heapq.heappop(self.flying)
                sender.sendto(packet, address)

    def receive(self, ready):
        packet, source = ready.recvfrom(2048)
        if ready is self.front:
            if source not in self.backs:
                self.backs[source] = udp_socket()
            sender, address = self.backs[source], self.host
        else:
            sender = self.front
            address = next(joiner for joiner, back in self.backs.items() if back is ready)

        if self.random.random() < self.LOSS:
            self.lost += 1
            return
        for _ in range(2 if self.random.random() < self.DUPLICATION else 1):
            self.passed += 1
            due = time.monotonic() + self.random.uniform(*self.DELAY)
            heapq.heappush(self.flying, (due, self.passed, sender, packet, address))


if __name__ == "__main__":
    with LossyRelay(int(sys.argv[1])) as relay:
        print(f"join {LOOPBACK}:{relay.port}", flush=True)
        relay.thread.join()
