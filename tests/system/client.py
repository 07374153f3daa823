"""Requests to the deck's web server, which curl makes from inside the guest."""

import json
import shlex

LOCAL = "http://127.0.0.1:8080"


class Client:
    """`curl` is the command that sends a request, with its credentials."""

    def __init__(self, machine, curl, site=LOCAL):
        self._machine, self.site = machine, site
        self.curl = f"{curl} --silent --show-error --max-time 120"

    def fetch(self, path, *options):
        words = shlex.join([*options, self.site + path])
        return self._machine.run(f"{self.curl} {words}")

    def get(self, path):
        return json.loads(self.fetch(path))

    def post(self, path, **body):
        return json.loads(self.fetch(path, "--json", json.dumps(body)))

    def answers(self):
        return self._machine.succeeds(f"{self.curl} --fail -o /dev/null {self.site}/api/state")

    def play(self, *lines):
        """Play some lines, and give the reply to the last."""
        for line in lines:
            reply = self.post("/api/command", line=line)
            assert reply.get("ok"), reply
        return reply

    def log(self):
        """Give the words of each step of the game in play, oldest first."""
        steps, query = [], ""
        while query is not None:
            page = self.get(f"/api/gm/log{query}")
            steps += [[entry["text"] for entry in step] for step in page["steps"]]
            query = page["older"] and f"?before={page['older']}"
        return steps[::-1]
