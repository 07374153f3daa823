"""Real hackdeck processes to do things to."""

import json
import subprocess
import sys

HACKDECK = (sys.executable, "-m", "hackdeck")


class Player:
    """`hackdeck play`, a line at a time. `before` is a command that runs the rest."""

    def __init__(self, folder, *options, before=()):
        self.process = subprocess.Popen(
            [*before, *HACKDECK, "play", "--json", "--data-dir", folder, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def run(self, *lines):
        """The last line's reply."""
        self.send(*lines)
        replies = [json.loads(self.process.stdout.readline()) for _ in lines]
        assert all(reply["ok"] for reply in replies[:-1]), replies
        return replies[-1]

    def finish(self):
        """What it told the user."""
        told = self.process.communicate(timeout=30)[1]
        assert "Traceback" not in told
        return told


def hackdeck(*arguments, script=b"", before=()):
    done = subprocess.run(
        [*before, *HACKDECK, *arguments], input=script, capture_output=True, timeout=60
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
