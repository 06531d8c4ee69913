"""A program with effects still answers a shell, alike on every backend."""

import json
from pathlib import Path

from tests import harness
from tests.harness import DAWN, DAWNC

HERE = Path(__file__).absolute().parent


def click(*path, **more):
    return {"op": "event", "path": path, "event": "click", **more}


class Protocol(harness.FolderTest):
    def replies(self, name, *requests, commands=((DAWNC, "run"),)):
        lines = "\n".join(map(json.dumps, requests)).encode()
        first, *others = (self.run_here(*one, HERE / name, stdin=lines) for one in commands)
        self.assertEqual((first.status, others), (0, [first] * len(others)))
        return [json.loads(line) for line in first.out.splitlines()]

    def test_the_simulated_page(self):
        for name in ["effects", "races"]:
            self.assertRegex(self.dawnc("test", HERE / name).out, r"\n[1-9]\d* passed, 0 failed\n$")

    def test_asks_answers_and_notices(self):
        answer = {"op": "answer", "id": 1, "fields": [["status", "200"], ["body", "hi"]]}
        init, get, got, again, moved, short, carried = self.replies(
            "effects",
            {"op": "init", "url": "/a?b=c"},
            click(0, 0),
            answer,
            answer,
            {"op": "notice", "sub": 0, "fields": [["url", "/there"]]},
            {"op": "notice", "sub": 0},
            click(0, 0, model="0"),
            commands=[
                (DAWNC, "run"),
                (DAWN, "run"),
                (DAWNC, "run", "--target=wasm", "--reactor", "-O0"),
            ],
        )
        self.assertEqual(init["asks"], [{"id": 0, "kind": "load", "fields": [["key", "note"]]}])
        self.assertEqual(init["subs"][0], {"kind": "address", "fields": []})
        fields = [["method", "GET"], ["url", "/hello"], ["body", ""], ["timeout", "30000"]]
        self.assertEqual(
            get, {"ok": True, "patches": [], "asks": [{"id": 1, "kind": "http", "fields": fields}]}
        )
        added = [reply["patches"][0]["nodes"][0]["kids"][0]["s"] for reply in [got, moved]]
        self.assertEqual(added, ['got Ok("hi")', 'at ["there"] [] '])
        self.assertEqual(
            [reply["error"] for reply in [again, short, carried]],
            [
                "nothing waits for answer 1",
                "the answer has no `url`",
                "this program keeps its model, so leave `model` out",
            ],
        )

    def test_a_kept_model_is_not_written_until_it_is_asked_for(self):
        supply = {"op": "supply", "tag": "t", "ok": True, "body": "b"}
        tell, undo = {"op": "model"}, {"op": "undo"}
        replies = self.replies(
            "fetcher",
            *[{"op": "init", "keep": True}, supply, supply, tell, supply, undo, tell, undo],
            *[{**supply, "model": "40"}, supply, tell],
        )
        self.assertEqual(
            [reply.get("model", reply.get("kind")) for reply in replies],
            [None, None, None, "2", None, None, "2", "bad-request", "41", None, "42"],
        )


if __name__ == "__main__":
    harness.main()
