import pytest

from tests.mock_llm import MockLLM


@pytest.fixture
def server():
    with MockLLM() as server:
        yield server
