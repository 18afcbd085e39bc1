"""Starts `grader review` on a test's own reports, and talks to it as its pages do."""

import contextlib
import json
import re
import subprocess
import urllib.error
import urllib.request
from urllib.parse import quote

from support import COMMAND, ENVIRONMENT

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), process.stderr.read()

    def fetch(self, path, body=None, address=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        headers |= {"Content-Type": "application/json"}
        request = urllib.request.Request((address or self.address) + path, data, headers)
        try:
            with DIRECT.open(request, timeout=120) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    def text(self, path, body=None):
        status, data = self.fetch(path, body)
        assert status == 200, data
        return data.decode()

    def tab(self, page):
        return Tab(self, f"staff/{quote(page)}.html")

    def stop(self):
        self.process.terminate()
        return self.process.communicate(timeout=120)


class Tab:
    """One marking page, which remembers what it last saw."""

    def __init__(self, server, path):
        self.server, self.path = server, path
        start = json.loads(re.search(r"const start = (.*);", server.text(path))[1])
        self.files, self.state = start["files"], start["state"]

    def request(self, texts):
        edits = {name: {"was": self.state["texts"][name], "text": texts[name]} for name in texts}
        return {"files": self.files, "edits": edits}

    def save(self, **texts):
        answer = json.loads(self.server.text(self.path, self.request(texts)))
        self.state = answer["state"]
        return answer


@contextlib.contextmanager
def reviewing(folder):
    command = [*COMMAND, "review", "--no-browser"]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, text=True, **pipes) as process:
        server = Server(process)
        try:
            yield server
        finally:
            if process.returncode is None:
                assert "Traceback" not in (said := server.stop()[1]), said
