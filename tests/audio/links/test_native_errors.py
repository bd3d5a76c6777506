"""What native libraries print."""

import platform
import subprocess
import sys

import pytest

PRINTS = """
import ctypes, logging, queue, sys
from logging.handlers import QueueHandler
from host.audio.links import native_errors

log = queue.Queue()
logging.basicConfig(level="INFO", format="%(message)s", handlers=[QueueHandler(log)])
libc = ctypes.CDLL(None)

def from_c(line):
    libc.fputs(line, ctypes.c_void_p.in_dll(libc, "stderr"))

with native_errors.logged():
    for line in (b"underrun\\n", b"underrun\\n", b"no card\\n"):
        from_c(line)
    print("ours", file=sys.stderr, flush=True)
from_c(b"later\\n")
print([log.get(timeout=60).getMessage() for _ in range(2)])
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it names glibc's stderr")
def test_what_c_prints_goes_to_the_log_and_our_own_messages_to_standard_error():
    done = subprocess.run([sys.executable, "-c", PRINTS], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['underrun', 'no card']\n", "ours\nlater\n")
