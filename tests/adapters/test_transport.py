import io

import pytest

from qdiff_adapters import protocol, transport
from qdiff_adapters.protocol import Reply
from tests.oracles.answers import (
    ACCEPTS,
    DESCRIPTION,
    SIZE,
    tally,
)


def test_messages_keep_their_types_and_attachments_on_the_way():
    replies = [Reply("ok", result=tally({3: 1}, state), sizes=[SIZE]) for state in (None, [1])]
    stream = io.BytesIO()
    transport.send(stream, DESCRIPTION)
    transport.send(stream, protocol.Batch(replies))
    stream.seek(0)
    assert transport.receive(stream.read).plain == ACCEPTS
    for sent, got in zip(replies, transport.receive(stream.read).messages, strict=True):
        assert (got.result, got.sizes[0].operations) == (sent.result, 4)
    with pytest.raises(EOFError):
        transport.receive(stream.read)
