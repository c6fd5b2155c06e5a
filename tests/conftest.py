import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from absa_utils.support.downloads import SOURCES, DataUnavailable, fetch

os.environ["ABSA_OFFLINE"] = "1"  # tests use benchmarks that are already here, and never download one
os.environ["ABSA_PROGRESS"] = "0"
os.environ["MPLBACKEND"] = "Agg"
os.environ.pop("ABSA_PRECISION", None)
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def benchmarks():
    try:
        for name in SOURCES:
            fetch(name)
    except DataUnavailable:
        pytest.skip("the benchmarks are not in ABSA_DATA or the cache: run `make prefetch`")


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium or google-chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])
