"""Every benchmark, each in a process of its own. Run it while nothing else does."""

import subprocess
import sys

for name in sys.argv[1:] or ("window", "commands", "memory", "solver"):
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
