import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def release(tmp_path):
    """What 0.1.0 made: `blank/` and `solved/` from its `copy`, and in `programs/` the examples in its docs."""
    with tarfile.open(Path(__file__).with_name("release-0.1.0.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path
