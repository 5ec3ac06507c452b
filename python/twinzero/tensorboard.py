"""TensorBoard's event files, written without TensorBoard."""

import math
import struct
from pathlib import Path

from twinzero import _core
from twinzero.arrays import Array


def _varint(number: int) -> bytes:
    rest = number >> 7
    return bytes([number & 0x7F | 0x80]) + _varint(rest) if rest else bytes([number])


def _nested(field: int, data: bytes) -> bytes:
    return bytes([field << 3 | 2]) + _varint(len(data)) + data


def _checked(data: bytes) -> bytes:
    crc = _core.crc32c(data)
    return data + struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def _event(seconds: float, step: int, content: bytes) -> bytes:
    """A record of one Event message, whose first two fields are the time and the step."""
    message = struct.pack("<BdB", 1 << 3 | 1, seconds, 2 << 3) + _varint(step) + content
    return _checked(struct.pack("<Q", len(message))) + _checked(message)


def _scalar(tag: str, value: float) -> bytes:
    return _nested(1, _nested(1, tag.encode()) + struct.pack("<Bf", 2 << 3 | 5, value))


def write(history: Array, folder: Path) -> Path:
    """A step is a count of positions, and the time is the run's training time."""
    events = [_event(0, 0, _nested(3, b"brain.Event:2"))]
    for row in history:
        names = [name for name in row.dtype.names if not math.isnan(row[name])]
        summary = b"".join(_scalar(name, row[name]) for name in names)
        events.append(_event(row["seconds"], int(row["positions"]), _nested(5, summary)))
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "events.out.tfevents.twinzero"
    _core.write_output(file, b"".join(events))
    return file
