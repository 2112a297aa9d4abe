from functools import partial

import pytest

from tests.decade_rules.bench import Bench


@pytest.fixture(params=["virtual", "physical"])
def table(request):
    """Makes a bench, so that a test runs once with each kind of cards."""
    return partial(Bench, request.param)
