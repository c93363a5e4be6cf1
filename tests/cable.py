"""A connection to a port of this machine that can fail."""

import socket
import threading
from contextlib import suppress


class Cable:
    def __init__(self, target):
        self.target, self.ends, self.state = target, [], "whole"
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def mute(self):
        """Lose whatever is sent, with no sign of it."""
        self.state = "mute"

    def cut(self):
        self.state = "cut"
        while self.ends:
            with self.ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.state = "whole"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self.listener.close()

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if self.state == "cut":
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.target))
                self.ends += [near, far]
                for pair in [(near, far), (far, near)]:
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.state == "whole":
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
