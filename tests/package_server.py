"""Packages as archives, and a server on loopback that hands them out."""

import hashlib
import http.server
import io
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


def zipped(files, top=""):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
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
    """Serves `files`. A path under /cut/ promises the whole file and sends half."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {}
        self.requests = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def url(self, name):
        return f"http://127.0.0.1:{self.server_port}/{name}"

    def publish(self, name, content):
        self.files["/" + name] = content
        return self.url(name)

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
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
