"""Process-wide settings that keep a busy worker's pauses short."""

import ctypes
import gc
import sys
from contextlib import suppress


def tune_process() -> None:
    # The event loop gives up the GIL at each system call, and waits this long to get it back
    # from a thread that is serving a request. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    # Django's own objects are never freed, so exclude them from later collections.
    gc.collect()
    gc.freeze()
    # A full collection over thousands of sockets stalls every move for tens of ms. We create few
    # reference cycles, so collections can be rare.
    gc.set_threshold(2000, 2, 500)
    _allow_many_sockets()


def release_memory() -> None:
    """Run the postponed full garbage collection, and return free memory to the system."""
    if gc.get_count()[2]:
        gc.collect()
        with suppress(AttributeError, OSError, TypeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)


def _allow_many_sockets() -> None:
    """Raise the soft limit on open files, which is usually only 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
