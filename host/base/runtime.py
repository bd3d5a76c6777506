"""How models and sound share the machine."""

import ctypes
import gc
import os
import platform
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

import onnxruntime

_M_MMAP_THRESHOLD = -3  # The number of this option of mallopt, from glibc's malloc.h.
_M_ARENA_MAX = -8  # Likewise.
_MMAP_BYTES = 2 << 20  # A block this large is mapped alone, so freeing it returns it at once.
_ARENA = {
    "initial_chunk_size_bytes": 40 << 20,  # Kept. It holds a sentence of speech or a short answer.
    "initial_growth_chunk_size_bytes": 128 << 20,  # Handed back whenever none of it is in use.
    "max_dead_bytes_per_chunk": 64 << 10,
}
_MAX_MODEL_THREADS = 4  # For one run of a model, however many cores there are.
_FULL_GC_THRESHOLD = 200  # Collections of generation 1 between full ones. Python's default is 10.
_SWITCH_SECONDS = 0.001  # The longest that the audio callback waits for the GIL. The default: 5 ms.
_ARENA_LOCK = threading.Lock()  # Models load on several threads, and a second arena is an error.
_HAS_GLIBC = platform.libc_ver()[0] == "glibc"
LOADING_STOPS_SOUND = tuple(map(int, onnxruntime.__version__.split(".")[:2])) < (1, 32)
"""Version 1.23, which most Macs get, stops every thread while it opens a model. 1.32 does not."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ModelSession(onnxruntime.InferenceSession):  # type: ignore[misc]
    """Hands the arena's spare regions back to the system after each run."""

    def run(self, names: list[str] | None, feed: dict[str, Any]) -> list[Any]:
        options = onnxruntime.RunOptions()
        options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        outputs: list[Any] = super().run(names, feed, options)
        return outputs


@cache
def _share_arena() -> None:
    """Tensors differ in size every time. In malloc's heap they leave gaps as large as themselves,
    and an arena for each model would keep the sum of their peaks."""
    kind, place = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    onnxruntime.create_and_register_allocator(
        onnxruntime.OrtMemoryInfo("Cpu", kind, 0, place), onnxruntime.OrtArenaCfg(_ARENA)
    )


def open_model(
    path: Path, *, optimise: bool = True, threads: int = _MAX_MODEL_THREADS
) -> ModelSession:
    onnxruntime.disable_telemetry_events()
    with _ARENA_LOCK:
        _share_arena()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(cores(), threads)
    options.log_severity_level = 3
    if not optimise:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.use_env_allocators", "1")
    # Weights would pin the arena's regions.
    options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
    options.enable_mem_pattern = False
    # Workers that spin after a run take the core that the next model needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return ModelSession(str(path), options, ["CPUExecutionProvider"])


def share_memory() -> None:
    """Have glibc keep one pool for all threads, and hand large blocks back as they are freed."""
    if _HAS_GLIBC:
        library = ctypes.CDLL(None)
        library.mallopt(_M_ARENA_MAX, 1)
        library.mallopt(_M_MMAP_THRESHOLD, _MMAP_BYTES)


def tidy_memory() -> None:
    """Have glibc hand back the gaps that smaller blocks have left."""
    if _HAS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)


def prioritise_audio() -> None:
    """Keep Python from holding the audio callback up. Call this once everything is loaded."""
    tidy_memory()
    gc.freeze()
    # A full collection stops every thread for a good part of the sound's buffer.
    gc.set_threshold(*gc.get_threshold()[:2], _FULL_GC_THRESHOLD)
    sys.setswitchinterval(_SWITCH_SECONDS)
