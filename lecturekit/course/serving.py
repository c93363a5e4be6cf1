"""Starting Jupyter. Its token and its loopback address are left as they are."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from lecturekit.course import files


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each kernel message at once. By default TCP holds a small one back for 40 ms, which caps a drag."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def lab(folder: Path, options: list[str]) -> None:
    """JupyterLab in `folder`, at the first notebook."""
    from jupyterlab.labapp import LabApp

    settings = [
        f"--LabApp.default_url=/lab/tree/{files.notebooks()[0].name}",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    LabApp.launch_instance([*shared_options(folder), *settings, *options])


def shared_options(folder: Path) -> list[str]:
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel must be the Python that has lecturekit
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads that compete with the browser make frames stutter
    os.environ.setdefault("JUPYTER_WIDGETS_ECHO", "0")  # one message fewer for each frame
    return [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.kernel_websocket_connection_class={__name__}.{PromptConnection.__name__}",
    ]
