"""A run's folder, which may be training meanwhile. Nothing here changes it."""

import io
import itertools
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from twinzero import _core, tensorboard
from twinzero.arrays import Array, Batch, to_batch
from twinzero.board import Board
from twinzero.network import Network

_COUNTS = ("generation", "games", "positions", "steps")


@dataclass(frozen=True)
class Game:
    """A game of self-play."""

    #: The run's first is 0.
    number: int
    generation: int
    start_fen: str
    #: In coordinates.
    moves: list[str]
    result: str
    #: A `Termination`'s value, "resignation" or "length".
    reason: str
    pgn: str = field(repr=False)
    move_limit: int = field(repr=False)

    def board(self) -> Board:
        """The final position, with the moves on its stack."""
        board = Board(self.start_fen, move_limit=self.move_limit)
        for move in self.moves:
            board.push_uci(move)
        return board


class Run:
    """Each method reads the run as it stands when it is called."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        snapshot = self._read()
        self.game = snapshot.game
        self.move_limit = snapshot.move_limit

    def settings(self) -> str:
        """In the form that `twinzero train --config` takes."""
        return self._read().settings()

    def status(self) -> dict[str, Any]:
        """What `twinzero status --json` gives, without `openings` and `piece_values`."""
        return dict(json.loads(self._read().status()))

    def history(self) -> Array:
        """A structured array with a row for each generation, which `pandas.DataFrame` takes too.

        What was not measured is NaN.
        """
        text = io.StringIO(self._read().history())
        names = text.readline().strip().split(",")
        kinds = np.dtype([(name, np.int64 if name in _COUNTS else np.float64) for name in names])
        return np.atleast_1d(np.genfromtxt(text, kinds, delimiter=","))

    def write_tensorboard(self, folder: str | os.PathLike[str]) -> Path:
        """Writes the history's curves against the count of positions, and returns the file.

        Calling it again brings that file up to date.
        """
        return tensorboard.write(self.history(), Path(folder))

    def generations(self) -> list[int]:
        """Those whose networks the run still holds."""
        return self._read().generations()

    def network(self, generation: int | str = "best") -> Network:
        """`generation` is "best", "latest" or a number."""
        return Network(_core.load_run_network(self.path, str(generation)))

    def games(self) -> Iterator[Game]:
        """The stored games, oldest first."""
        snapshot = self._read()
        for begin, end in itertools.pairwise(snapshot.game_bounds()):
            for number, generation, fen, moves, *rest in snapshot.games(begin, end):
                result, reason, pgn = rest
                yield Game(
                    number, generation, fen, moves.split(), result, reason, pgn, self.move_limit
                )

    def samples(
        self,
        batch_size: int = 1024,
        *,
        last: int | None = None,
        features: str = "all",
        shuffle: int = 0,
        seed: int = 0,
    ) -> Iterator[Batch]:
        """One pass over the stored samples, or the `last` so many, oldest first.

        `features` chooses the networks' inputs: "planes", "sparse", "all" or "none". With
        `shuffle`, each sample is drawn at random from a buffer of so many, at 230 bytes each.
        """
        if isinstance(shuffle, bool):
            shuffle = 200_000 if shuffle else 0
        reader = _core.Samples(self._read(), last, batch_size, features, shuffle, seed)
        return map(to_batch, iter(reader.next, None))

    def _read(self) -> _core.Snapshot:
        return _core.Snapshot.read(self.path)

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r})"
