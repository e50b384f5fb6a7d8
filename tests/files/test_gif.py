import io

import numpy as np
import pytest

from activation_lab.core.errors import InputError
from activation_lab.files import gif


def decoded(content):
    from PIL import Image, ImageSequence

    image = Image.open(io.BytesIO(content))
    assert image.info["loop"] == 0
    return [
        (np.array(frame.convert("RGB")) @ [2**16, 2**8, 1], frame.info["duration"])
        for frame in ImageSequence.Iterator(image)
    ]


def pictures(seed, count):
    """Of a few colours, each a patch away from the last. Some are the same as the last."""
    random = np.random.default_rng(seed)
    colours = np.append(random.integers(0, 2**24, 12), [0xFFFFFF, 0xFEFEFE]).astype(np.uint32)
    made = [random.choice(colours, (31, 45))]
    for _ in range(count - 1):
        (top, bottom), (left, right) = np.sort(random.integers(0, 32, (2, 2)))
        made.append(made[-1].copy())
        made[-1][top:bottom, left:right] = random.choice(colours, (bottom - top, right - left))
    return made


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("returns", [False, True])
def test_every_frame_comes_back_exactly_and_in_order(seed, returns):
    frames = [(picture, 40 * (index + 1)) for index, picture in enumerate(pictures(seed, 2 + seed))]
    shown = decoded(gif.encode(frames, gif.Palette([frames[0][0]]), returns))
    expected = frames + frames[-2:0:-1] if returns else frames
    assert [lasts for _, lasts in shown] == [lasts for _, lasts in expected]
    np.testing.assert_array_equal([each for each, _ in shown], [each for each, _ in expected])


def test_a_colour_outside_the_palette_becomes_the_nearest():
    random = np.random.default_rng(0)
    palette = gif.Palette([random.integers(0, 2**24, (60, 60), dtype=np.uint32)])
    others = random.integers(0, 256, (500, 3))
    distances = np.linalg.norm(others[:, None] - palette.colours.astype(int), axis=2)
    chosen = palette.indices((others @ [2**16, 2**8, 1]).astype(np.uint32))
    np.testing.assert_array_equal(distances[np.arange(500), chosen], distances.min(axis=1))


def test_encoding_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(gif, "MOST_MEGABYTES", 0.01)
    made = pictures(0, 2)
    with pytest.raises(InputError, match="over the limit"):
        gif.encode(((made[n % 2], 40) for n in range(10**9)), gif.Palette(made), returns=False)
