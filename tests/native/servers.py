"""Servers on loopback for the HTTP client: an origin that may speak TLS, and a proxy."""

import contextlib
import http.server
import select
import socket
import ssl
import subprocess
import threading
from urllib.parse import unquote_to_bytes, urlsplit


def certificate_for(folder, name, subject):
    """A self-signed one, in a file with its key."""
    path = folder / f"{name}.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={subject}"]
    files = ["-keyout", path.with_suffix(".key"), "-out", path]
    subprocess.run([*request.split(), *names, *files], check=True, capture_output=True)
    return path


class Origin(http.server.BaseHTTPRequestHandler):
    """A path is `/WHAT/ARGUMENT`."""

    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def answer(self, body=b"", status=200, head=b""):
        start = b"HTTP/1.1 %d -\r\n%sContent-Length: %d\r\n\r\n" % (status, head, len(body))
        self.wfile.write(start + (b"" if self.command == "HEAD" else body))

    def serve(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(self.path)
        _, what, argument = (urlsplit(self.path).path + "/").split("/")[:3]
        getattr(self, f"serve_{what}")(unquote_to_bytes(argument))

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = do_PURGE = serve

    def serve_echo(self, _):
        unasked = ["host", "content-length", "proxy-connection"]
        headers = [(name.lower(), value) for name, value in self.headers.items()]
        told = [f"{name}={value}" for name, value in headers if name not in unasked]
        told.sort(key=lambda header: header.split("=")[0])
        self.answer(" ".join([self.command, self.path, *told, self.body.decode()]).strip().encode())

    def serve_port(self, _):
        self.answer(b"%d" % self.client_address[1])

    def serve_to(self, argument):
        status, location = argument.split(b",", 1)
        self.answer(status=int(status), head=b"Location: %s\r\n" % location)

    def serve_raw(self, data):
        self.wfile.write(data)
        self.close_connection = True

    def serve_stall(self, data):
        self.serve_raw(data)
        self.rfile.read(1)

    def serve_endless(self, start):
        self.serve_raw(start)
        while True:
            self.wfile.write(b"X: %s\r\n" % (b"x" * 999))


class Greeter(Origin):
    """It speaks neither HTTP nor TLS."""

    def handle(self):
        self.wfile.write(b"Hello there\r\n")
        self.rfile.read()


class Proxy(Origin):
    """It wants a password, answers a plain request itself, and tunnels only to loopback."""

    def do_CONNECT(self):
        self.server.seen.append(self.path)
        self.close_connection = True
        if self.headers["Proxy-Authorization"] != "Basic dTpwQA==":
            self.answer(status=407, head=b"Proxy-Authenticate: Basic\r\n")
            return
        with socket.create_connection(("127.0.0.1", int(self.path.split(":")[1]))) as far:
            self.wfile.write(b"HTTP/1.1 200 -\r\nX-Proxy: a\r\n\r\n")
            other = {far: self.connection, self.connection: far}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


class Server(http.server.ThreadingHTTPServer):
    def __init__(self, handler=Origin, certificate=None):
        super().__init__(("127.0.0.1", 0), handler)
        self.seen = []
        self.url = f"http{'s' if certificate else ''}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, *arguments):
        # Many cases end with the client hanging up.
        with contextlib.suppress(OSError):
            super().finish_request(*arguments)
