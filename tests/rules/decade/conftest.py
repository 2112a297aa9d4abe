from functools import partial

import pytest

from tests.rules.decade.bench import Bench


@pytest.fixture(params=["virtual", "physical"])
def table(request):
    """Makes a bench, so that a test runs once with each kind of cards."""
    return partial(Bench, request.param)
