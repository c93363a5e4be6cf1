import os

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from lecturekit.checking import record
from tests import browser

os.environ["LECTUREKIT_RECORD"] = "off"  # wherever the tests are run from, they change no student's record

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=60_000)


def pytest_configure(config):
    # A right answer may average an empty window. Raised as an error, the warning would make it wrong.
    config.addinivalue_line("filterwarnings", "ignore:Mean of empty slice")


@pytest.fixture(autouse=True)
def empty_record(monkeypatch):
    monkeypatch.setattr(record, "current", record.Record())


@pytest.fixture(scope="module")
def chromium():
    if not browser.CHROMIUM:
        pytest.skip("needs Chromium: put it on PATH, or set CHROMIUM")
    with browser.chromium() as running:
        yield running
