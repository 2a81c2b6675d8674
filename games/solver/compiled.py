"""The kernels use only integers and flat arrays, so the same source also runs as plain Python."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Ints = Any  # a flat array of 64-bit integers

if os.environ.get("NUMBA_DISABLE_JIT") == "1":

    def compiled(function: F) -> F:
        return function

    def zeros(length: int) -> Ints:
        return [0] * length

    def array(values: Sequence[int]) -> Ints:
        return list(values)

else:
    import numba
    import numpy as np

    def compiled(function: F) -> F:
        return numba.njit(cache=True)(function)  # type: ignore[return-value]

    @compiled
    def zeros(length: int) -> Ints:
        return np.zeros(length, np.int64)

    def array(values: Sequence[int]) -> Ints:
        return np.array(values, np.int64)
