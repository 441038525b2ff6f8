"""Stands in for Discord and Slack, on loopback."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme

HANG = "hang"


class StandIn(ThreadingHTTPServer):
    """Gives its `answers` in turn, each a status and headers or HANG, and then accepts everything."""

    def __init__(self, folder, is_a_proxy=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.authority = str(folder / "authority.pem")
        authority.cert_pem.write_to_path(self.authority)
        if not is_a_proxy:
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.discord = f"https://{self.host}/api/webhooks/1/password"
        self.slack = f"https://{self.host}/services/T1/B1/password"
        self.answers, self.received, self.over = [], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.over.set()
        self.shutdown()
        self.server_close()

    def read(self, request, body):
        return json.loads(body)

    @property
    def texts(self):
        return [body.get("content") or body["blocks"][0]["text"]["text"] for _, body in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        answer = self.server.answers.pop(0) if self.server.answers else (200, {})
        self.server.agent = self.headers["User-Agent"]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append((self.path, self.server.read(self, body)))
        if answer == HANG:
            self.server.over.wait(60)
            return
        self.send_response(answer[0])
        for header in answer[1].items():
            self.send_header(*header)
        self.end_headers()

    def do_CONNECT(self):
        self.server.received.append((self.path, None))
        self.send_error(403)

    def log_message(self, *_):
        pass
