from contextlib import contextmanager

import pytest

from rules.game import Refused


@contextmanager
def refused(code, saying=None):
    """`saying` is for a message whose numbers or names are the point."""
    with pytest.raises(Refused, match=saying) as caught:
        yield
    assert caught.value.code is code, caught.value
