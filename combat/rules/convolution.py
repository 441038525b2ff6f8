"""Convolution of short rows of chances, as one matrix product. np.convolve is slow on them, and takes one at a time.

A row is cut into blocks. Each block's window (the block, and all that can reach it) is multiplied by a band matrix.
Rows are plain arrays wherever they can be, since each kind of numpy call is slow the first time in a while.
"""

from array import array
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Row: TypeAlias = "array[float]"
Chances = NDArray[np.float64]

BLOCK = 12
ZERO = array("d", [0.0])

_FLOAT, _ITEM = np.dtype(np.float64), ZERO.itemsize
_MARGIN = ZERO * (BLOCK - 1)


def in_whole_blocks(length: int) -> int:
    return -(-length // BLOCK) * BLOCK


def windows(row: Row, size: int, reach: int) -> Chances:
    """A view of a row's last `size` entries, by block. Each block starts `reach` entries early."""
    start = (len(row) - size - reach) * _ITEM
    return np.ndarray((size // BLOCK, reach + BLOCK), _FLOAT, row, start, (BLOCK * _ITEM, _ITEM))


def windows_of_each(rows: Chances, size: int, reach: int) -> Chances:
    """The same for several rows: by block, and then by row."""
    count, length = rows.shape
    start = (length - size - reach) * _ITEM
    return np.ndarray((size // BLOCK, count, reach + BLOCK), _FLOAT, rows, start, (BLOCK * _ITEM, *rows.strides))


def band(row: Row) -> Chances:
    """The matrix that takes a window to its block. Each line of it is the one above, moved along by one."""
    lines = len(row) + BLOCK - 1
    return np.ndarray((lines, BLOCK), _FLOAT, _MARGIN + row + _MARGIN, (lines - 1) * _ITEM, (-_ITEM, _ITEM)).copy()


def convolved(first: Row, second: Row, longest: int) -> Row:
    reach = len(second) - 1
    length = min(len(first) + reach, longest)
    size = in_whole_blocks(length)
    padded = ZERO * reach + first + ZERO * (size - len(first))
    return array("d", windows(padded, size, reach).copy().dot(band(second)).tobytes())[:length]
