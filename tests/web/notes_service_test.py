"""examples/projects/notes_service, with a real client and a real database."""

import http.client
import itertools
import json
import queue
from concurrent.futures import ThreadPoolExecutor

from tests import harness
from tests.harness import ROOT
from tests.web.serving import ServerTest, ask, command_of

PROJECT = ROOT / "examples/projects/notes_service"
WRITERS = 4


def call(client, method, path, value=None):
    status, body = ask(client, method, path, value and json.dumps(value).encode())
    return status, json.loads(body) if body else None


def write_until_killed(client, writer, acknowledged):
    for number in itertools.count():
        draft = {"title": f"{writer}.{number}", "body": "x" * (number * 997 % 9000)}
        try:
            status, note = call(client, "POST", "/notes", draft)
        except (OSError, http.client.HTTPException):
            return
        acknowledged.put((status, {**note, **draft}))


def all_notes(client):
    notes = {}
    while page := call(client, "GET", f"/notes?limit=100&after={max(notes, default=0)}")[1]:
        notes |= {note["id"]: note for note in page}
    return notes


class Cases:
    def start_service(self):
        return self.start(*command_of(PROJECT, self.backend), "--port", "0", "--quiet", "notes.db")

    def test_the_life_of_a_note(self):
        server = self.start_service()
        client = self.connect(server)
        draft = {"title": "'); drop table notes; --", "body": 'Zoë\0 "🍵"\r\n'}
        note, rewritten = {"id": 1, **draft}, {"id": 1, "title": "new", "body": ""}
        missing = {"error": "there is no such note"}
        for method, path, value, expected in [
            ("POST", "/notes", draft, (201, note)),
            ("GET", "/notes/1", None, (200, note)),
            ("PUT", "/notes/1", {"title": "new"}, (200, rewritten)),
            (
                "PUT",
                "/notes/1",
                {"title": 7},
                (400, {"error": "$.title: expected a string, found 7"}),
            ),
            ("GET", "/notes", None, (200, [rewritten])),
            ("DELETE", "/notes/1", None, (204, None)),
            ("DELETE", "/notes/1", None, (404, missing)),
            ("PUT", "/notes/1", draft, (404, missing)),
            ("POST", "/notes", draft, (201, {**note, "id": 2})),
        ]:
            self.assertEqual(call(client, method, path, value), expected)
        server.terminate()
        self.assertEqual((server.communicate(), server.returncode), (("", ""), 0))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["notes.db"])

    def test_a_file_that_is_no_database_is_left_alone(self):
        diary = self.write("diary.txt", "Dear diary\n" * 100)
        result = self.run_here(*command_of(PROJECT, self.backend), "--port", "0", "diary.txt")
        self.assert_fails(result, 1, "notes_service: diary.txt: file is not a database")
        self.assertEqual(diary.read_text(), "Dear diary\n" * 100)

    def kill_under_writes(self, server, count):
        acknowledged = queue.Queue()
        with ThreadPoolExecutor(WRITERS) as pool:
            for writer in range(WRITERS):
                pool.submit(write_until_killed, self.connect(server), writer, acknowledged)
            try:
                answers = [acknowledged.get(timeout=120) for _ in range(count)]
            finally:
                server.kill()
        server.wait()
        return answers + list(acknowledged.queue)

    def test_sigkill_loses_no_acknowledged_write(self):
        answers = []
        server = self.start_service()
        for count in [5, 150]:
            answers += self.kill_under_writes(server, count)
            server = self.start_service()
            kept = all_notes(self.connect(server))
            self.assertEqual(answers, [(201, kept.get(note["id"])) for _, note in answers])


class Native(Cases, ServerTest):
    backend = "native"


class Jvm(Cases, ServerTest):
    backend = "jvm"


if __name__ == "__main__":
    harness.main()
