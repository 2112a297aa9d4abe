"""A sweep's first part is a quick test. The rest run with the slow ones."""

import pytest


def sweep(parts, quick=1):
    return [pytest.param(part, marks=[pytest.mark.thorough] * (at >= quick)) for at, part in enumerate(parts)]
