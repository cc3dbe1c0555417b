"""A process in a pseudo-terminal."""

import fcntl
import os
import select
import subprocess
import termios
import time

from benchmarks.screen import COLUMNS, LINES, Screen

PATIENCE_SECONDS = 30
QUIET_SECONDS = 0.01  # a pause this long ends a burst of output


class Terminal:
    """Runs a command until its `with` block ends. Moments are those of `time.perf_counter`."""

    def __init__(self, *command, **environment):
        self.screen = Screen()
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(self._ours, (LINES, COLUMNS))
        self.process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, "TERM": "xterm-256color", **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def send(self, keys):
        os.write(self._ours, keys.encode())

    def read(self, quiet_seconds):
        """Until there has been no output for that long. Returns how many bytes came."""
        count = 0
        while select.select([self._ours], [], [], quiet_seconds)[0]:
            data = os.read(self._ours, 65536)
            self.screen.add(data)
            count += len(data)
        return count

    def settle(self, quiet_seconds):
        """Let the output stop, so that none of it is taken for the answer to a later key."""
        self.read(quiet_seconds)
        self.screen.catch_up()

    def wait_for_output(self):
        """Returns the moment that there was any."""
        if not select.select([self._ours], [], [], PATIENCE_SECONDS)[0]:
            raise TimeoutError(f"nothing more came after:\n{self.screen.text}")
        return time.perf_counter()

    def wait_until(self, condition):
        """Returns the moment that the screen's text met the condition."""
        while (moment := self.screen.first_moment(condition)) is None:
            self.wait_for_output()
            self.read(QUIET_SECONDS)
        return moment

    def wait_for(self, *wanted):
        """Returns the moment that any of these was on the screen."""
        return self.wait_until(lambda text: any(words in text for words in wanted))
