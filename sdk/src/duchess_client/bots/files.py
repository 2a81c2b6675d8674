"""Finding the bot in an author's file."""

import inspect
import sys
import traceback
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import NoReturn
from unittest.mock import patch

from ..bot import Bot
from ..errors import DuchessError
from .turns import Strategy

_SPARE_NAME = "duchess_bot_file"
_ARGUMENTS_HINT = '\nCode that reads arguments belongs under `if __name__ == "__main__":`.'


class _GoingOnline(BaseException):
    """Raised in place of `Bot.run`, since a bot's file may end by calling it."""


def _stay_offline(bot: Bot, *arguments: object, **options: object) -> NoReturn:
    raise _GoingOnline(bot)


def load_bot(path: Path) -> Bot:
    """Run a file, and return the Bot that it makes, or else one of its `choose` or class."""
    # Under its own name, any process that the bot starts can import it too.
    name = _SPARE_NAME if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.insert(0, str(path.resolve().parent))  # as `python FILE` does
    try:
        with patch.object(Bot, "run", _stay_offline), patch.object(sys, "argv", [str(path)]):
            loader.exec_module(module)
    except _GoingOnline as stop:
        bot: Bot = stop.args[0]
        return bot
    except (Exception, SystemExit) as error:
        hint = _ARGUMENTS_HINT if isinstance(error, ValueError | LookupError | SystemExit) else ""
        raise DuchessError(f"{path} could not be loaded: {describe(error)}{hint}") from None
    made = [each for each in vars(module).values() if isinstance(each, Bot)]
    return made[-1] if made else Bot(_strategy_in(module, path))


def describe(error: BaseException) -> str:
    """Name an error in a bot's own code, and the line that raised it."""
    text = "".join(traceback.format_exception_only(error)).strip()
    package = str(Path(__file__).parents[1])
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if not each.filename.startswith((package, "<frozen"))]
    return f"{text} ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else text


def _strategy_in(module: ModuleType, path: Path) -> Strategy:
    classes = {
        each
        for each in vars(module).values()
        if inspect.isclass(each) and each.__module__ == module.__name__ and hasattr(each, "choose")
    }
    classes -= {base for each in classes for base in each.__mro__[1:]}
    choose: Strategy | None = getattr(module, "choose", None)
    if callable(choose):
        return choose
    if len(classes) == 1:
        return classes.pop()
    if classes:
        names = " and ".join(sorted(each.__name__ for each in classes))
        raise DuchessError(f"{path} has several bots, {names}. Pick one with `choose = NAME`.")
    raise DuchessError(f"{path} has no `choose` function, and no class with a `choose` method.")
