"""`python -m bench [topic ...]`"""

import gc
import os
import platform
import sys
import time
from importlib import import_module

TOPICS = (
    "presses bus packing frames actions cursor start memory idle history scale triggers odds web"
    " chores room pixels"
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(TOPICS.split()):
        sys.exit(f"there is no topic {min(unknown)}: choose from {TOPICS}")
    load = os.getloadavg()[0]
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {load:.2f}")
    for name in names or TOPICS.split():
        topic, began = import_module(f"bench.{name}"), time.monotonic()
        gc.freeze()  # as the daemon does
        print(f"\n{name}: {(topic.__doc__ or '').splitlines()[0]}")
        for what, figure in topic.run():
            print(f"  {what:<46} {figure}", flush=True)
        print(f"  ({time.monotonic() - began:.0f} s)")


if __name__ == "__main__":
    main(sys.argv[1:])
