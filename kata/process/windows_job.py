"""Stops a process on Windows with all that it started, even those whose parent has exited."""

import ctypes
import sys
import weakref
from ctypes.wintypes import HANDLE

assert sys.platform == "win32"

PROCESS_TERMINATE = 0x1
PROCESS_SET_QUOTA = 0x100

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE


class Job:
    """A job object, which holds one process and all that it starts from now on."""

    def __init__(self, pid: int) -> None:
        self._handle = HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        weakref.finalize(self, _kernel.CloseHandle, self._handle)
        rights = PROCESS_TERMINATE | PROCESS_SET_QUOTA
        process = HANDLE(_checked(_kernel.OpenProcess(rights, False, pid)))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel.CloseHandle(process)

    def kill(self) -> None:
        _checked(_kernel.TerminateJobObject(self._handle, 1))


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
