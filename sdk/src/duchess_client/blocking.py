"""Wrappers that turn the coroutines of `aio` into blocking methods.

On a `BlockingNetwork` the coroutines never suspend, so one `send` runs each to its end. That needs
no event loop and no thread, and works where a loop is already running, as in a notebook.
"""

from collections.abc import AsyncGenerator, Callable, Coroutine, Iterator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, Self, TypeVar, cast


class _Closable(Protocol):
    async def close(self) -> None: ...


P = ParamSpec("P")
T = TypeVar("T")
Core = TypeVar("Core", bound=_Closable, covariant=True)


class Closing(Generic[Core]):
    """The base class of blocking wrappers around an async `_core`. It is a context manager."""

    _core: Core

    def close(self) -> None:
        run(self._core.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class CoreAttribute(Generic[T]):
    """A descriptor that forwards to the attribute of the same name on `_core`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, wrapper: Closing[Any] | None, owner: type) -> T:
        return cast(T, self if wrapper is None else getattr(wrapper._core, self._name))

    def __set__(self, wrapper: Closing[Any], value: T) -> None:
        setattr(wrapper._core, self._name, value)


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never suspends, and return its result."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return cast(T, done.value)
    coroutine.close()
    raise RuntimeError("Use each socket from one thread at a time.")


def blocking(
    method: Callable[Concatenate[Core, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Closing[Core], P], T]:
    @wraps(method)
    def call(self: Closing[Core], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return run(method(self._core, *args, **kwargs))

    return call


def blocking_iterator(
    method: Callable[Concatenate[Core, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate[Closing[Core], P], Iterator[T]]:
    @wraps(method)
    def iterate(self: Closing[Core], /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        return _iterate_blocking(method(self._core, *args, **kwargs))

    return iterate


def _iterate_blocking(items: AsyncGenerator[T, None]) -> Iterator[T]:
    try:
        while True:
            yield run(items.asend(None))
    except StopAsyncIteration:
        pass
    finally:
        run(items.aclose())
