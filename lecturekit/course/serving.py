"""Starting Jupyter. Its token and its loopback address are left as they are."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from lecturekit.course import folders

SETTINGS = Path(__file__).with_name("jupyter")  # so that no prompt about Jupyter's news covers the first instruction
ALIASES = {"--notebook-dir": "--ServerApp.root_dir"}  # Jupyter's other names for options that we set


class PromptConnection(ZMQChannelsWebsocketConnection):
    """The kernel's socket, set up for drags."""

    def connect(self) -> Any:
        """Send each message at once. By default TCP holds a small one back for 40 ms."""
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        """Drop the "busy" that starts each frame, at which JupyterLab redraws its toolbar, status bar and tab icon."""
        _, (_signature, _header, parent, _metadata, content, *_) = self.session.feed_identities(outgoing_msg)
        is_for_a_widget = self.session.unpack(parent).get("msg_type") == "comm_msg"
        if not (is_for_a_widget and self.session.unpack(content) == {"execution_state": "busy"}):
            super().handle_outgoing_message(stream, outgoing_msg)


def lab(folder: Path, options: list[str]) -> None:
    """JupyterLab in `folder`, at the notebook where the student stopped."""
    from jupyterlab.labapp import LabApp

    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    last = folders.last_worked_on(folder)
    settings = {
        "LabApp.default_url": f"/lab/tree/{quote(last.name)}" if last else "/lab",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    LabApp.launch_instance(shared_options(folder, options, settings))


def shared_options(folder: Path, options: Sequence[str] = (), settings: Mapping[str, str] = {}) -> list[str]:
    """Jupyter's whole command line: the user's `options`, and those of our settings that they do not name."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel must be the Python that has lecturekit
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads that compete with the browser make frames stutter
    os.environ.setdefault("JUPYTER_WIDGETS_ECHO", "0")  # one message fewer for each frame
    ours = {
        "ServerApp.root_dir": str(folder.resolve()),
        "ServerApp.kernel_websocket_connection_class": f"{__name__}.{PromptConnection.__name__}",
        **settings,
    }
    if _browser_is_confined():
        ours["ServerApp.use_redirect_file"] = "False"
    names = [word.partition("=")[0] for word in options if word.startswith("--")]
    taken = {ALIASES.get(name, name).rpartition(".")[2] for name in names}  # the apps share their traits' names
    return [*(f"--{name}={value}" for name, value in ours.items() if name.partition(".")[2] not in taken), *options]


def _browser_is_confined() -> bool:
    """A snap browser, or Windows' under WSL, cannot open the file that keeps Jupyter's token off the command line."""
    return "WSL_DISTRO_NAME" in os.environ or any(Path("/snap/bin", name).exists() for name in ("firefox", "chromium"))


def split(words: Sequence[str], ours: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words for us, and Jupyter's options with their values, so that 9000 in `--port 9000` is not a folder."""
    from jupyterlab.labapp import LabApp

    flags = {name for names in LabApp.flags for name in ([names] if isinstance(names, str) else names)}
    mine, theirs, rest = [], [], list(words)
    while rest:
        word = rest.pop(0)
        if not word.startswith("-") or word.partition("=")[0] in ours:
            mine.append(word)
            continue
        theirs.append(word)
        if "=" not in word and word.lstrip("-") not in flags and rest and not rest[0].startswith("--"):
            theirs.append(rest.pop(0))
    return mine, theirs
