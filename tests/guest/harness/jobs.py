"""Programs that run in the guest while a test goes on, and the shells that start them."""

import re
import shlex

from .waiting import wait_until


class Job:
    """One program. Its standard output and error go to a log."""

    def __init__(self, guest, command):
        self.guest = guest
        self.command = command
        self.folder = guest.check("umask 0; d=$(mktemp -d /tmp/job.XXXXXX); chmod 777 $d; echo $d")
        self._pid = None
        launch = shlex.quote(f"echo $$ >{self.folder}/pid; exec env {command}")
        self.launch = f"sh -c {launch} >{self.folder}/log 2>&1"
        self.script = f"{self.launch}; echo $? >{self.folder}/status"

    def _wait_for_number(self, name):
        def text():
            return self.guest.run(f"cat {self.folder}/{name} 2>/dev/null")[1]

        return int(self.wait_until(text, f"the {name} of `{self.command}`"))

    @property
    def pid(self):
        self._pid = self._pid or self._wait_for_number("pid")
        return self._pid

    def log(self):
        return self.guest.run(f"cat {self.folder}/log 2>/dev/null")[1]

    def wait_until(self, condition, what):
        """As the plain wait_until, but a failure shows the log."""
        return wait_until(condition, what, explain=self.log)

    def wait_for_log(self, text, count=1):
        def logged():
            ended, log = self.guest.run(
                f"test -e /proc/{self.pid}; ended=$?; cat {self.folder}/log; exit $ended"
            )
            assert log.count(text) >= count or not ended, f"ended without {text!r}:\n{log}"
            return log.count(text) >= count

        self.wait_until(logged, f"{count} of {text!r} in the log")

    def is_alive(self):
        return self.guest.succeeds(f"test -e /proc/{self.pid}")

    def signal(self, name):
        self.guest.check(f"kill -{name} {self.pid}")

    def wait(self):
        """Return the exit status as a shell gives it: 128 + N after signal N."""
        return self._wait_for_number("status")

    def threads(self):
        """Map thread names to the fields of their /proc stat, numbered as in proc(5)."""
        threads = {}
        for line in self.guest.check(f"cat /proc/{self.pid}/task/*/stat").splitlines():
            head, tail = line.rsplit(") ", 1)
            threads[head.split("(", 1)[1]] = dict(enumerate(tail.split(), start=3))
        return threads

    def open_files(self):
        listing = self.guest.check(f"ls -l /proc/{self.pid}/fd 2>/dev/null || true")
        return [line.split(" -> ")[1] for line in listing.splitlines() if " -> " in line]


class Terminal:
    """An interactive shell on a VT, as after a login there. The VT comes to the front."""

    def __init__(self, guest, vt, user):
        self.guest, self.vt = guest, vt
        guest.check(f"/etc/login.sh {vt} {user}")
        self.wait_for_text("ready>")

    def text(self):
        return self.guest.console_text(self.vt)

    def wait_for_text(self, text):
        wait_until(lambda: text in self.text(), f"{text!r} on tty{self.vt}", explain=self.text)

    def enter(self, line):
        """Have the shell run a line. It is typed as a short alias, since typing is slow."""
        self.guest.check(f"echo {shlex.quote(line)} >/tmp/line{self.vt}")
        self.guest.tap("j", "ret")

    def start(self, command):
        """Start `[NAME=value...] program arguments...` as the shell's foreground job."""
        job = Job(self.guest, command)
        self.enter(job.script)
        assert job.pid
        return job

    def assert_usable(self):
        """Check that the VT is in front, shows text and takes a typed command."""
        self.guest.wait_for_vt(self.vt)
        self.guest.wait_for_text_screen()
        before = self.text()
        self.guest.type("p\n")

        def answered():
            text = self.text()
            return text != before and re.search(r"p pong (?:(?!ready>).)*ready>$", text)

        wait_until(answered, "the shell's answer", explain=self.text)
