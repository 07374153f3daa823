"""Prints what lgpio's real threads cost while they watch five lines on which nothing happens.

They start only when a GPIO chip is opened, so with no chip this calls the C functions behind that.
"""

import ctypes
import os
import resource
import sys
import time
from importlib import import_module

from hackdeck.config import BUTTONS

if __name__ == "__main__":
    seconds = float(sys.argv[1])
    import_module("lgpio")
    library = ctypes.CDLL(import_module("_lgpio").__file__)
    # A record of zeros describes a line whose file is number 0, so make that a silent pipe.
    zeros = ctypes.create_string_buffer(4096)
    os.dup2(os.pipe()[0], 0)
    library.lgPthTxStart()
    library.lgPthAlertStart()
    time.sleep(0.1)
    for line, _ in enumerate(BUTTONS):
        library.lgGpioCreateAlertRec(zeros, line, zeros, -1)
    began = time.process_time()
    time.sleep(seconds)
    share = (time.process_time() - began) / seconds
    wakes = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw / seconds
    print(f"{share:.1%}, waking {wakes:,.0f} times a second", flush=True)
    os._exit(0)  # The threads never stop, and must not outlive the record that they read.
