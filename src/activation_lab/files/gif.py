"""Animated GIFs, encoded by Pillow a frame at a time, so that only the encoded bytes pile up.

Pixels are rows of 0xRRGGBB. All frames share one palette and are not dithered, so a colour never flickers.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from activation_lab.core.errors import InputError

from .disk import MEGABYTE

Pixels = NDArray[np.uint32]
Indices = NDArray[np.uint8]
MOST_MEGABYTES = 100
_UNCHANGED = 255
"""The transparent index, through which the frame before shows."""
_EXACT_COLOURS, _COLOURS_AT_ONCE = 24, 8192
_LEAVE_IN_PLACE, _FOR_EVER, _TRAILER = 1, 0, b";"


def _channels(colours: Pixels) -> Indices:
    return np.stack([colours >> 16, colours >> 8, colours], axis=-1).astype(np.uint8)


class Palette:
    def __init__(self, samples: Iterable[Pixels]) -> None:
        """The commonest colours of `samples`, such as the background's and the curves', are kept exactly."""
        found, counts = np.concatenate([np.unique(each, return_counts=True) for each in samples], axis=1)
        colours, which = np.unique(found.astype(np.uint32), return_inverse=True)
        counts = np.bincount(which, counts)
        exact = _channels(colours[np.argsort(-counts, kind="stable")[:_EXACT_COLOURS]])
        # By their true counts, the wide areas would leave no colours for the edges of letters.
        weighted = _channels(np.repeat(colours, (counts**0.6).astype(np.intp)))
        rest = Image.fromarray(weighted[np.newaxis]).quantize(_UNCHANGED - _EXACT_COLOURS, kmeans=1).getpalette()
        self.colours = np.concatenate([exact, np.array(rest, np.uint8).reshape(-1, 3)])[:_UNCHANGED]
        self._nearest = np.full(2**24, _UNCHANGED, np.uint8)

    def indices(self, pixels: Pixels) -> Indices:
        """Of the nearest colours. Pillow's own look-up drops two bits a channel, which turns white grey."""
        unseen = np.unique(pixels[self._nearest[pixels] == _UNCHANGED])
        colours = self.colours.astype(np.float32)
        for start in range(0, len(unseen), _COLOURS_AT_ONCE):
            some = unseen[start : start + _COLOURS_AT_ONCE]
            self._nearest[some] = np.argmin((colours**2).sum(axis=1) - _channels(some) @ (2 * colours.T), axis=1)
        return self._nearest[pixels]


def encode(frames: Iterable[tuple[Pixels, int]], palette: Palette, returns: bool) -> bytes:
    """An endless loop of frames, each with its milliseconds. With `returns`, it plays forwards and then backwards."""
    pictures = ((palette.indices(pixels), milliseconds) for pixels, milliseconds in frames)
    before, lasted = next(pictures)
    first = Image.fromarray(before)
    first.putpalette(palette.colours.tobytes().ljust(3 * 256, b"\0"))
    header, _ = GifImagePlugin.getheader(first, info={"loop": _FOR_EVER})
    forwards = [*header, *GifImagePlugin.getdata(first, duration=lasted, disposal=_LEAVE_IN_PLACE)]
    backwards, size = [], 0
    for picture, milliseconds in pictures:
        changed = picture != before
        forwards.append(_change(picture, changed, milliseconds))
        backwards.append(_change(before, changed, lasted) if returns else b"")
        size += len(forwards[-1]) + len(backwards[-1])
        if size > MOST_MEGABYTES * MEGABYTE:
            raise InputError(f"This GIF would be over the limit of {MOST_MEGABYTES} MB. Make it smaller or shorter.")
        before, lasted = picture, milliseconds
    # The way back stops short of the first frame, with which the loop starts again.
    return b"".join([*forwards, *backwards[:0:-1], _TRAILER])


def _change(picture: Indices, changed: NDArray[np.bool_], milliseconds: int) -> bytes:
    """A frame that holds only the box around the changed pixels."""
    rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    patch = Image.fromarray(np.where(changed[box], picture[box], np.uint8(_UNCHANGED)))
    options = {"duration": milliseconds, "transparency": _UNCHANGED, "disposal": _LEAVE_IN_PLACE}
    return b"".join(GifImagePlugin.getdata(patch, (columns[0], rows[0]), **options))
