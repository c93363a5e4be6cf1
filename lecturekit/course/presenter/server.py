"""Voilà, inside Jupyter Server because alone it has no token. No kernel outlives its page by a minute."""

from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets.config import Config

from lecturekit.course import serving

# Voilà links to an icon font and to MathJax on the web. We need neither, and a dead network would stall the page.
POLICY = (
    "frame-ancestors 'self'; style-src 'self' 'unsafe-inline'; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:"
)


class Kernels(AsyncMappingKernelManager):
    """Counts a kernel's idle time from the loss of its page, so that a short cut during a long talk does not end it."""

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        if kernel_id in self:
            self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]


def serve(folder: Path, first: str, options: list[str]) -> None:
    config = Config()
    config.ServerApp.default_url = f"/voila/render/{quote(first)}"
    config.ServerApp.open_browser = config.ServerApp.allow_root = True
    config.ServerApp.jpserver_extensions = {"voila.server_extension": True}
    config.ServerApp.tornado_settings = {"headers": {"Content-Security-Policy": POLICY}}
    config.ServerApp.kernel_manager_class = Kernels
    config.MappingKernelManager.cull_idle_timeout = 45  # for a page that could not say that it was closing
    config.MappingKernelManager.cull_interval = 5
    config.VoilaConfiguration.show_tracebacks = True
    ServerApp.launch_instance(serving.shared_options(folder, options), config=config)
