"""Run the named benchmarks, or the quick ones, each in a process and a home of its own."""

import os
import subprocess
import sys
import tempfile

QUICK = ("launch", "keys", "playouts", "history", "memory")

for name in sys.argv[1:] or QUICK:
    with tempfile.TemporaryDirectory() as home:
        environment = {
            **os.environ,
            "CARDGAMES_HOME": home,
            "OPENBLAS_NUM_THREADS": "1",
            "LC_ALL": "C.UTF-8",
        }
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=environment, check=True)
