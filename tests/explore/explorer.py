"""Starts `dawnc explore`, and asks it what its page would."""

import http.client
import json
import re
import subprocess
from urllib.parse import urlsplit

from tests import harness


class Explorer:
    def __init__(self, *words, cwd, env=None):
        self.temporary = harness.new_folder()
        self.process = subprocess.Popen(
            [harness.DAWNC, "explore", "--port=0", "--no-open", *map(str, words)],
            cwd=cwd,
            env=harness.environment({"TMPDIR": self.temporary, **(env or {})}),
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.address = urlsplit(self.url)

    def stop(self):
        self.process.terminate()
        self.process.wait()
        self.process.stdout.close()

    def send(self, path, body=None, headers=None):
        """The connection, whose answer is still to be read. An absolute path gets no token."""
        connection = http.client.HTTPConnection(self.address.netloc, timeout=600)
        sent = {"Origin": f"http://{self.address.netloc}"} if body is not None else {}
        connection.request(
            "GET" if body is None else "POST",
            path if path.startswith("/") else self.address.path + path,
            json.dumps(body) if isinstance(body, dict) else body,
            {**sent, **(headers or {})},
        )
        return connection

    def request(self, *arguments, **options):
        return answer_on(self.send(*arguments, **options))

    def ask(self, kind, **question):
        answer = self.request(f"api/{kind}", question)
        assert answer.status == 200, answer.body
        return answer.body if kind == "wasm" else json.loads(answer.body)


def answer_on(connection):
    answer = connection.getresponse()
    answer.body = answer.read()
    connection.close()
    return answer


def playground(text):
    return {"playground": True, "edits": {"main.dawn": text}}
