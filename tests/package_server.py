"""Packages as archives, and a server on loopback that hands them out."""

import hashlib
import http.server
import io
import ssl
import subprocess
import tarfile
import threading
import zipfile


def package(name, version, source, dependencies=""):
    manifest = f'schema = 1\nname = "{name}"\nversion = "{version}"\n{dependencies}'
    return {"dawn.toml": manifest.encode(), "src/lib.dawn": source.encode()}


def content_hash(files):
    digest = hashlib.sha256()
    for path in sorted(files, key=str.encode):
        digest.update(b"%s\0%d\0%s" % (path.encode(), len(files[path]), files[path]))
    return "d1:" + digest.hexdigest()


def zipped(files, top="", comment=b""):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = comment
        for path, content in files.items():
            archive.writestr(top + path, content)
    return out.getvalue()


def tarred(files, top="", link=None):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz", compresslevel=1) as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(top + path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
        if link:
            entry = tarfile.TarInfo("src/link.dawn")
            entry.type, entry.linkname = link, "../../outside"
            archive.addfile(entry)
    return out.getvalue()


class Server(http.server.ThreadingHTTPServer):
    """Serves `files`. A path under /cut/ promises the whole file and sends half.

    A path in `answers` first gets each of those: a status, or a URL to be redirected to. With
    a `certificate`, which it writes, the server speaks https.
    """

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {}
        self.answers = {}
        self.requests = []
        self.authorizations = set()
        self.scheme = "https" if certificate else "http"
        if certificate:
            request = (
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
                "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
            )
            key = certificate.with_suffix(".key")
            command = [*request.split(), "-keyout", key, "-out", certificate]
            subprocess.run(command, check=True, capture_output=True)
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, key)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def url(self, name):
        return f"{self.scheme}://127.0.0.1:{self.server_port}/{name}"

    def publish(self, name, content):
        self.files["/" + name] = content
        return self.url(name)

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.authorizations.add(self.headers["Authorization"])
        if answers := self.server.answers.get(self.path):
            answer = answers.pop(0)
            self.send_response(answer if isinstance(answer, int) else 302)
            if isinstance(answer, str):
                self.send_header("Location", answer)
            self.send_header("Retry-After", "1")
            self.send_header("Content-Length", "4")
            self.end_headers()
            self.wfile.write(b"busy")
            return
        content = self.server.files.get(self.path)
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if self.path.startswith("/cut/") else content)

    def log_message(self, *_):
        pass
