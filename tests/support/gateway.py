"""An HTTP proxy on loopback that can answer in the server's place, as gateways and hotels do."""

import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SIGN_IN = (200, "text/html", "<h1>Sign in to the Wi-Fi</h1>")


def error_page(status):
    return (status, "text/html", f"<h1>The gateway says {status}</h1>")


class Gateway(ThreadingHTTPServer):
    """It carries no WebSockets."""

    def __init__(self, host):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target_port, self.url = host.port, f"http://127.0.0.1:{self.server_port}/"
        self.intrudes = lambda method, path: None
        """Gives the status, type and text to answer with, or None to pass the request on."""
        self.loses = lambda method, path: False
        """Whether the server's answer is lost on the way back, with its cookies."""
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        gateway, asked = self.server, (self.command, self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if own := gateway.intrudes(*asked):
            return self._send_own(*own)
        with closing(HTTPConnection("127.0.0.1", gateway.target_port)) as server:
            server.request(*asked, body, dict(self.headers))
            theirs = server.getresponse()
            content = theirs.read()
        if gateway.loses(*asked):
            return self._send_own(*error_page(504))
        headers = [each for each in theirs.getheaders() if each[0] != "Transfer-Encoding"]
        return self._send(theirs.status, headers, content)

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass

    def _send_own(self, status, kind, text):
        self._send(status, [("Content-Type", kind), ("Content-Language", "fr")], text.encode())

    def _send(self, status, headers, content):
        self.send_response_only(status)
        for header in [*headers, ("Connection", "close")]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)
