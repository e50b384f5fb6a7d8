import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from activation_lab.core.arrays import frozen
from activation_lab.processes.messages import Decoder, Keep, Ready, framed, read_messages

LARGE = np.arange(30_000.0).reshape(100, 300)
ARRAYS = [np.empty(0), np.arange(3), LARGE, LARGE.T, LARGE[:, ::2], frozen(LARGE), LARGE.astype(np.float32)]


@given(st.lists(st.sampled_from(ARRAYS), max_size=4), st.integers(0, 2**32))
def test_arrays_arrive_whole_however_the_bytes_are_cut(arrays, seed):
    pipe = io.BytesIO(b"".join([*framed(Keep(arrays)), *framed(Ready(7))]))
    decoder, random, arrived = Decoder(), np.random.default_rng(seed), []
    while chunk := pipe.read(random.integers(1, decoder.wanted + 1)):
        if message := decoder.feed(chunk):
            arrived.append(message)
    assert arrived[1:] == [Ready(7)]
    for sent, received in zip(arrays, arrived[0].value, strict=True):
        assert np.array_equal(sent, received) and received.flags.aligned
        assert (sent.dtype, sent.flags.writeable) == (received.dtype, received.flags.writeable)


def test_a_message_that_is_cut_short_is_not_delivered():
    whole = b"".join([*framed(Ready(1)), *framed(Keep(LARGE))])
    assert list(read_messages(io.BytesIO(whole[:-1]))) == [Ready(1)]
