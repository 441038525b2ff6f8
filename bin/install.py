"""Installs a requirements file into this Python's environment: with uv, which is far quicker, or else with pip.

uv reads none of pip's settings, so it is handed those that say where packages come from. With any other setting that
could matter, or if uv fails, pip does the work.
"""

import ast
import os
import subprocess
import sys

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
UV_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "constraint": "UV_CONSTRAINT",
    "cert": "SSL_CERT_FILE",
}
HARMLESS = {
    *("break-system-packages", "cache-dir", "default-timeout", "disable-pip-version-check", "no-cache-dir"),
    *("progress-bar", "require-virtualenv", "retries", "root-user-action", "timeout"),
}


def pip_settings(listing: str) -> dict[str, str]:
    """Reads `pip config list`. The environment wins over the section for `install`, and that over the global one."""
    lines = dict(line.split("=", 1) for line in listing.splitlines())
    return {
        name.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for name, value in lines.items()
        if name.startswith(section)
    }


def for_uv(settings: dict[str, str]) -> dict[str, str] | None:
    """Returns None if uv could not follow them all. They go by the environment, since an index may have a password."""
    if settings.keys() - UV_VARIABLES.keys() - HARMLESS:
        return None
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # the best version of any index, as pip takes
    for name in settings.keys() & UV_VARIABLES.keys():
        variables[UV_VARIABLES[name]] = ",".join(settings[name].split()) if name == "find-links" else settings[name]
    return {name: value.replace("\n", " ").strip() for name, value in variables.items()}


def install_with_uv(requirements: str) -> bool:
    variables = for_uv(pip_settings(subprocess.check_output([*PIP, "config", "list"], text=True)))
    if variables is None:
        return False
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable, "-r", requirements]
    if sys.dont_write_bytecode:  # otherwise each module is compiled once, when it is first used
        uv.append("--compile-bytecode")
    steps = [*PIP, "install", "--quiet", "uv"], uv
    return all(subprocess.run(step, env=os.environ | variables, capture_output=True).returncode == 0 for step in steps)


if __name__ == "__main__" and not install_with_uv(sys.argv[1]):
    sys.exit(subprocess.call([*PIP, "install", "--quiet", "-r", sys.argv[1]]))
