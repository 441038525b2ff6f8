"""Convolution of short rows of chances, as one matrix product. np.convolve is slow on them, and takes one at a time.

A row is cut into blocks. Each block's window (the block, and all that can reach it) is multiplied by a band matrix.
Rows are plain arrays wherever they can be, since each kind of numpy call is slow the first time in a while.
"""

from array import array
from typing import TypeAlias, cast

from numpy import dtype, float64, ndarray
from numpy.typing import NDArray

Row: TypeAlias = "array[float]"
View: TypeAlias = "memoryview[float]"
Chances = NDArray[float64]

BLOCK = 16  # This suits the matrix kernels of both AVX2 and AVX-512.
ZERO = array("d", [0.0])
ONE = array("d", [1.0])

_FLOAT, _ITEM = dtype(float64), ZERO.itemsize
_BY_BLOCK = BLOCK * _ITEM, _ITEM
_MARGIN = bytes((BLOCK - 1) * _ITEM)


def in_whole_blocks(length: int) -> int:
    return -(-length // BLOCK) * BLOCK


def windows(row: Row, size: int, reach: int) -> Chances:
    """A view of a row's last `size` entries, by block. Each block starts `reach` entries early."""
    return ndarray((size // BLOCK, reach + BLOCK), _FLOAT, row, (len(row) - size - reach) * _ITEM, _BY_BLOCK)


def windows_of_each(rows: Chances, size: int, reach: int) -> Chances:
    """Does what `windows` does for several rows. The view is by row, and then by block."""
    count, length = rows.shape
    start = (length - size - reach) * _ITEM
    return ndarray((count, size // BLOCK, reach + BLOCK), _FLOAT, rows, start, (length * _ITEM, *_BY_BLOCK))


def band(row: Chances) -> Chances:
    """The matrix that takes a window to its block. Each line of it is the one above, moved along by one."""
    lines, padded = len(row) + BLOCK - 1, _MARGIN + row.tobytes() + _MARGIN
    return ndarray((lines, BLOCK), _FLOAT, padded, (lines - 1) * _ITEM, (-_ITEM, _ITEM)).copy()


def last_repeated(row: Row, times: int) -> View:
    """A view in which every entry is whatever the row's last is at the time."""
    return cast(View, ndarray(times, _FLOAT, row, (len(row) - 1) * _ITEM, (0,)).data)
