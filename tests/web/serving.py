"""Builds a server for either backend, and runs it on a free port of loopback."""

import functools
import http.client
import subprocess

from tests import harness

MAVEN = {"DAWN_MAVEN_MIRROR": "/usr/share/maven-repo"}


@functools.cache
def command_of(project, backend):
    folder = harness.new_folder()
    build, command = {
        "native": ([harness.DAWNC, "build", "--quick", "-o", "program"], [folder / "program"]),
        "jvm": ([harness.DAWN, "build", "-o", "a.jar"], [*harness.JAVA, "-jar", folder / "a.jar"]),
    }[backend]
    result = harness.run(*build, project, cwd=folder, env=MAVEN)
    assert result.status == 0, result.err
    return command


class ServerTest(harness.FolderTest):
    def start(self, *command):
        """The process, whose first line gave its `port`."""
        pipe = subprocess.PIPE
        server = self.enterContext(
            subprocess.Popen(
                command, cwd=self.folder, stdin=pipe, stdout=pipe, stderr=pipe, text=True
            )
        )
        self.addCleanup(server.kill)
        first_line = server.stdout.readline() or server.stderr.read()
        self.assertRegex(first_line, r"^listening on http://127\.0\.0\.1:\d+\n$")
        server.port = int(first_line.rpartition(":")[2])
        return server

    def connect(self, server):
        client = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.addCleanup(client.close)
        client.connect()
        # A connection that the server closed must fail, and not be replaced in silence.
        client.auto_open = False
        return client


def answer(client):
    response = client.getresponse()
    return response.status, response.read()


def ask(client, method, path, body=None):
    client.request(method, path, body)
    return answer(client)
