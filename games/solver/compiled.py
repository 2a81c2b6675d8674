"""The `@compiled` decorator and array helpers, with and without numba.

The kernels use only integers and flat arrays, so the same source also runs as plain Python. Signed
overflow is undefined in compiled code, so arithmetic that may exceed 63 bits must use
`wrapping_add` or `wrapping_multiply`.
"""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Ints = Any  # a flat array of 64-bit integers

LARGEST = 2**63 - 1

if os.environ.get("NUMBA_DISABLE_JIT") == "1":
    _signed: Any = int
    _unsigned: Any = int

    def compiled(function: F) -> F:
        return function

    def zeros(length: int) -> Ints:
        return [0] * length

    def array(values: Sequence[int]) -> Ints:
        return list(values)

else:
    import numba
    import numpy as np

    _signed, _unsigned = np.int64, np.uint64

    def compiled(function: F) -> F:
        try:
            return numba.njit(cache=True)(function)  # type: ignore[return-value]
        except RuntimeError:  # No cache folder is writable, so each process compiles for itself.
            return numba.njit(cache=False)(function)  # type: ignore[return-value]

    @compiled
    def zeros(length: int) -> Ints:
        return np.zeros(length, np.int64)

    def array(values: Sequence[int]) -> Ints:
        return np.array(values, np.int64)


@compiled
def wrapping_add(first: int, second: int) -> int:
    return int(_signed(_unsigned(first) + _unsigned(second) & _unsigned(LARGEST)))


@compiled
def wrapping_multiply(first: int, second: int) -> int:
    return int(_signed(_unsigned(first) * _unsigned(second) & _unsigned(LARGEST)))
