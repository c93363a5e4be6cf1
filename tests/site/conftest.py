import os
import shutil

import pytest
from filelock import FileLock

from lecturekit.course import site
from tests import browser, hosting

SUBFOLDER = "a term/première"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The whole site, built once for all the processes of a test run."""
    if not shutil.which("npm"):
        pytest.skip("needs Node.js and npm, to fetch Pyodide")
    base = tmp_path_factory.getbasetemp()
    host = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "host"
    with FileLock(host.with_suffix(".lock")):
        if not (host / SUBFOLDER / "index.html").exists():
            list(site.write(host / SUBFOLDER))
    return host / SUBFOLDER


@pytest.fixture(scope="session")
def host(built):
    with hosting.hosted(built.parent.parent) as (url, sent):
        yield f"{url}{SUBFOLDER}/", sent


@pytest.fixture
def page(built, chromium):
    """A first-time visitor's tab, which must ask no other host for anything and meet no uncaught error."""
    page, remote = browser.offline_page(chromium)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.context.close()
    assert (remote, errors) == ([], [])
