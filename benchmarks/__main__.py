"""Run the named benchmarks, or the quick ones, each in a process and a home of its own."""

import compileall
import os
import subprocess
import sys
import tempfile

from benchmarks.programs import checkouts

QUICK = ("launch", "keys", "playouts", "history", "memory")

# As after an install. Otherwise a launch might be timed compiling the source.
for checkout in checkouts():
    compileall.compile_dir(checkout.path / "cardgames_tui", quiet=1)
for name in sys.argv[1:] or QUICK:
    with tempfile.TemporaryDirectory() as home:
        environment = {
            **os.environ,
            "CARDGAMES_HOME": home,
            "OPENBLAS_NUM_THREADS": "1",
            "LC_ALL": "C.UTF-8",
        }
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=environment, check=True)
