import pytest


@pytest.fixture(scope="session")
def bench():
    """It needs Playwright, which only the long tests install."""
    from scripts.bench import browser

    return browser


@pytest.fixture(scope="module")
def chromium(bench):
    with bench.chromium() as launched:
        yield launched
