"""Installs the committed code from a wheel and from git, outside the checkout, and plays each."""

import gzip
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def run(*command):
    subprocess.run([str(part) for part in command], check=True)


def fetch(address):
    with DIRECT.open(urllib.request.Request(address, headers={"Accept-Encoding": "gzip"}), timeout=10) as response:
        body = response.read()
        return response.headers, gzip.decompress(body) if response.headers["Content-Encoding"] == "gzip" else body


def wait_for_first_hour(site):
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        try:
            if json.loads(fetch(f"{site}/healthz")[1])["last_hour"]:
                return
        except OSError:
            pass
        time.sleep(0.5)
    sys.exit("The installed arena fought no hour.")


def play(venv, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    folder.mkdir()
    environment = {"PATH": os.defpath, "HOME": str(folder), "ARENA_DATA_DIR": str(folder / "data")}
    server = subprocess.Popen([venv / "bin/arena", "serve", "--port", str(port)], cwd=folder, env=environment)
    try:
        wait_for_first_hour(site)
        page = fetch(f"{site}/battles/1/")[1].decode() + fetch(f"{site}/api/v1/docs")[1].decode()
        assert "Round 1" in page
        assert 'value="fr" lang="fr"' in page  # It is offered only if its compiled catalog was installed.
        assets = re.findall(r'"(/static/[^"#]+\.(?:css|js))"', page)
        assert assets
        for asset in assets:
            headers = fetch(site + asset)[0]
            assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == ("gzip", True), asset
    finally:
        server.terminate()
        assert server.wait(30) == 0


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    venv = folder / "venv"
    run(sys.executable, "-m", "venv", venv)
    pip = venv / "bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"
    run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    run(*pip, "install", *folder.glob("*.whl"))
    play(venv, folder / "from-wheel")
    run(*pip, "uninstall", "--yes", "the-arena")
    run(*pip, "install", f"git+{ROOT.as_uri()}")
    play(venv, folder / "from-git")
    print("The game runs when installed from a wheel and from git.")
