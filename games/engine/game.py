"""The state of one player's game: its position, undo history and score."""

from enum import StrEnum
from typing import NamedTuple, Optional

from . import rules
from .errors import IllegalMove, Reason, reason
from .moves import RESTART, STOP, UNDO, Move
from .position import Position
from .refusals import why_illegal

MAX_MOVES = 5000


class UndoRule(StrEnum):
    FULL = "full"
    SAFE = "safe"
    OFF = "off"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STOPPED = "stopped"
    TIMED_OUT = "timed_out"


_PLAYING = Status.PLAYING  # Looking up an enum member is slow, and every move needs this one.

# These are made once, because `can_undo` and `can_restart` are asked after every move.
_UNDO_OFF, _RESTART_OFF = reason("undo_off"), reason("restart_off")
_NOTHING_TO_UNDO, _NOTHING_TO_RESTART = reason("nothing_to_undo"), reason("nothing_to_restart")
_UNDO_AFTER_REVEAL = reason("undo_after_reveal")


class Trail(NamedTuple):
    """The undo history: a linked list of the position before each board move, latest first."""

    position: Position
    earlier: Optional["Trail"]


class GameState(NamedTuple):
    """An immutable snapshot of one player's game. `play` returns the next snapshot."""

    opening: Position
    undo_rule: UndoRule
    position: Position
    trail: Trail | None
    legal: list[Move]  # the legal board moves; empty once the game has ended
    status: Status
    seq: int  # the number of moves played
    ms: int  # the time of the latest move
    score: int
    best: int  # the highest score so far
    best_ms: int  # when `best` was first reached

    @classmethod
    def start(cls, opening: Position, undo_rule: UndoRule) -> "GameState":
        legal, score = rules.legal_moves(opening), opening.score
        return cls(opening, undo_rule, opening, None, legal, Status.PLAYING, 0, 0, score, score, 0)

    @property
    def is_over(self) -> bool:
        return self.status is not _PLAYING

    @property
    def can_undo(self) -> bool:
        return self.status is _PLAYING and not _why_no_undo(
            self.undo_rule, self.position, self.trail
        )

    @property
    def can_restart(self) -> bool:
        return self.status is _PLAYING and not _why_no_restart(self.undo_rule, self.trail)

    def play(self, move: Move, ms: int) -> "GameState":
        """Return the state after a move made at time `ms`, or raise `IllegalMove`.

        If `ms` is earlier than the previous move's time, that time is used instead.
        """
        position, trail = self._step(move)
        seq, ms, score = self.seq + 1, max(ms, self.ms), position.score
        best, best_ms = (score, ms) if score > self.best else (self.best, self.best_ms)
        legal = rules.legal_moves(position)

        status = _PLAYING
        if not legal and position.is_won:
            status = Status.WON
        elif (
            move == STOP
            or seq == MAX_MOVES
            or (not legal and _why_no_undo(self.undo_rule, position, trail))
        ):
            status, legal = Status.STOPPED, []
        return GameState(
            self.opening, self.undo_rule, position, trail, legal, status,
            seq, ms, score, best, best_ms,
        )  # fmt: skip

    def timed_out(self) -> "GameState":
        """Return the game marked as timed out, or unchanged if it has already ended."""
        return self if self.is_over else self._replace(status=Status.TIMED_OUT, legal=[])

    def _step(self, move: Move) -> tuple[Position, Trail | None]:
        """Return the position and undo history after a move, or raise `IllegalMove`."""
        if move in self.legal:
            return rules.apply(self.position, move), Trail(self.position, self.trail)
        if self.is_over:
            raise IllegalMove(reason("game_ended"))
        if move == STOP:
            return self.position, self.trail
        if move == UNDO:
            _refuse(_why_no_undo(self.undo_rule, self.position, self.trail))
            assert self.trail is not None
            return self.trail
        if move == RESTART:
            _refuse(_why_no_restart(self.undo_rule, self.trail))
            return self.opening, None
        raise IllegalMove(why_illegal(self.position, move))


def _refuse(why: Reason | None) -> None:
    if why:
        raise IllegalMove(why)


def _why_no_undo(rule: UndoRule, position: Position, trail: Trail | None) -> Reason | None:
    if rule is UndoRule.OFF:
        return _UNDO_OFF
    if trail is None:
        return _NOTHING_TO_UNDO
    if rule is UndoRule.SAFE and rules.reveals_a_card(trail.position, position):
        return _UNDO_AFTER_REVEAL
    return None


def _why_no_restart(rule: UndoRule, trail: Trail | None) -> Reason | None:
    if rule is not UndoRule.FULL:
        return _RESTART_OFF
    return _NOTHING_TO_RESTART if trail is None else None
