"""The best few of many scores."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def smallest(values: NDArray[Any], count: int) -> NDArray[np.intp]:
    """The positions of the `count` smallest, in no order. Of equals, the first are taken."""
    if len(values) <= count:
        return np.arange(len(values))
    last = np.partition(values, count - 1)[count - 1]
    return np.concatenate([np.flatnonzero(values < last), np.flatnonzero(values == last)])[:count]
