"""A plain web host on this machine, for the site's tests and its benchmark."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


@contextmanager
def hosted(folder):
    """Serve `folder`. Yields its URL, and a growing list of the files that were sent in full."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sent.append(Path(source.name))
            super().copyfile(source, output)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", sent
        finally:
            server.shutdown()
