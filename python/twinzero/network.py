"""A trained network, as the engine plays it."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from twinzero import _core
from twinzero._core import Move
from twinzero.arrays import Array, Batch, RawArray, to_array, to_batch
from twinzero.board import Board, as_boards

if TYPE_CHECKING:
    from twinzero.torch import Model

# Bounds the memory that evaluating a tower takes, and the wait after Ctrl-C.
_TOWER_BATCH = 256


@dataclass(frozen=True)
class Evaluation:
    """A row for each position, for the side to move."""

    #: The chances of a win, a draw and a loss.
    wdl: Array
    #: The priors, in the order of the board's legal moves, and then zeros.
    policy: Array

    @property
    def value(self) -> Array:
        return self.wdl[:, 0] - self.wdl[:, 2]


@dataclass(frozen=True)
class Line:
    """One root move and what should follow it. Its values are for the side to move."""

    pv: list[Move]
    wdl: tuple[float, float, float]
    prior: float
    nodes: int
    #: The plies to a proven win, or minus those to a proven loss.
    mate_plies: int | None

    @property
    def move(self) -> Move:
        return self.pv[0]

    @property
    def value(self) -> float:
        return self.wdl[0] - self.wdl[2]


class Network:
    """A sparse network or a tower, from its file. Immutable. A tower needs PyTorch to evaluate."""

    def __init__(self, source: str | os.PathLike[str] | _core.Network) -> None:
        self.core = source if isinstance(source, _core.Network) else _core.Network.load(source)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Network":
        return cls(path)

    @classmethod
    def default(cls, game: str = "chess") -> "Network":
        """The network that ships with the engine."""
        return cls(Path(__file__).parent / "networks" / f"{Board(game=game).game}.safetensors")

    def save(self, path: str | os.PathLike[str]) -> None:
        _core.write_output(path, self.core.serialise())

    @property
    def game(self) -> str:
        return self.core.game

    @property
    def is_tower(self) -> bool:
        return self.core.is_tower

    @property
    def metadata(self) -> dict[str, str]:
        return self.core.metadata()

    @property
    def ancestry(self) -> list[dict[str, Any]]:
        """Every stage of training that went into it, oldest first."""
        return list(json.loads(self.metadata["ancestry"])["stages"])

    @property
    def from_rules_alone(self) -> bool:
        return self.metadata["from_rules_alone"] == "true"

    def tensors(self) -> Batch:
        """The weights, as the file has them, with rows of zeros for any inputs that it lacks."""
        return to_batch(self.core.tensors())

    def to_torch(self) -> "Model":
        """A new `torch.nn.Module` with these weights."""
        from twinzero.torch import from_network

        return from_network(self.core)

    def evaluate(self, boards: Iterable[Board | str]) -> Evaluation:
        """What the network alone says of some boards or FENs."""
        listed = as_boards(boards)
        if not self.is_tower:
            return Evaluation(*map(to_array, self.core.evaluate(listed)))
        moves = to_array(_core.encode(self.game, listed, "none")["moves"])
        wdl, policy = np.zeros((len(listed), 3), np.float32), np.zeros(moves.shape, np.float32)
        for start in range(0, len(listed), _TOWER_BATCH):
            rows = slice(start, start + _TOWER_BATCH)
            planes = to_array(_core.encode(self.game, listed[rows], "planes")["planes"])
            wdl[rows], _, logits = self._model.infer({"planes": planes, "moves": moves[rows]})
            odds = np.exp(logits - logits.max(1, keepdims=True))
            policy[rows] = odds / odds.sum(1, keepdims=True) * (moves[rows] >= 0)
        return Evaluation(wdl, policy)

    def search(
        self,
        board: Board | str,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        search: str = "auto",
        threads: int = 1,
        hash: int = 64,
    ) -> Line:
        """The best line after `nodes` or `seconds`, or else 1,000 nodes.

        `search` is "auto", "alphabeta" or "mcts", and `hash` is in megabytes.
        """
        return self.analyse(
            board,
            multipv=1,
            nodes=nodes,
            seconds=seconds,
            search=search,
            threads=threads,
            hash=hash,
        )[0]

    def analyse(
        self,
        board: Board | str,
        *,
        multipv: int = 3,
        nodes: int | None = None,
        seconds: float | None = None,
        search: str = "auto",
        threads: int = 1,
        hash: int = 64,
    ) -> list[Line]:
        """As `search`, but the best `multipv` lines."""
        (root,) = as_boards([board])
        lines = _core.search(
            self.core, self.tower_callback(), root, nodes, seconds, multipv, search, threads, hash
        )
        return [Line(*line) for line in lines]

    def tower_callback(self) -> Callable[[RawArray, RawArray], bytes] | None:
        """How the core's searches evaluate a tower."""
        if not self.is_tower:
            return None
        model = self._model

        def evaluate(planes: RawArray, moves: RawArray) -> bytes:
            outputs = model.infer({"planes": to_array(planes), "moves": to_array(moves)})
            return np.column_stack(outputs).astype(np.float32).tobytes()

        return evaluate

    @cached_property
    def _model(self) -> "Model":
        return self.to_torch()

    def __reduce__(self) -> tuple[Any, ...]:
        return _parse, (self.core.serialise(),)

    def __repr__(self) -> str:
        return f"<twinzero.Network: {self.game}, {'tower' if self.is_tower else 'sparse'}>"


def _parse(data: bytes) -> Network:
    return Network(_core.Network.parse(data))
