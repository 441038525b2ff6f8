"""`bin/setup` installs from where the user's own pip would."""

import os
import runpy
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.services.harness import ROOT

INSTALL = runpy.run_path(ROOT / "bin/install.py")


def for_uv(*lines):
    return INSTALL["for_uv"](INSTALL["pip_settings"]("\n".join(lines)))


def test_uv_is_given_pips_index_and_the_environment_wins():
    variables = for_uv(
        ":env:.index-url='https://me:a=b@env.example/simple'",
        "global.index-url='https://file.example/simple'",
        "global.find-links='\\n/one\\n/two'",
        "install.extra-index-url='\\nhttps://a.example\\nhttps://b.example'",
        "download.no-binary=':all:'",
    )
    assert variables["UV_DEFAULT_INDEX"] == "https://me:a=b@env.example/simple"
    assert variables["UV_FIND_LINKS"] == "/one,/two"
    assert variables["UV_EXTRA_INDEX_URL"] == "https://a.example https://b.example"


@pytest.mark.parametrize("setting", ["global.no-index='true'", ":env:.proxy='http://proxy.example'"])
def test_a_setting_that_uv_is_not_given_leaves_the_work_to_pip(setting):
    assert for_uv(setting) is None


@pytest.mark.slow
def test_an_index_of_ones_own_that_has_no_uv_works(tmp_path):
    (project := tmp_path / "index/ours").mkdir(parents=True)
    with ZipFile(project / "ours-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("ours.py", "")
        wheel.writestr("ours-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: ours\nVersion: 1\n")
        wheel.writestr("ours-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("ours-1.dist-info/RECORD", "")
    (project / "index.html").write_text('<a href="ours-1-py3-none-any.whl">ours</a>')
    (tmp_path / "wanted.txt").write_text("ours")
    environment = {"PATH": os.defpath, "PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": project.parent.as_uri()}
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    python = tmp_path / "venv/bin/python"
    subprocess.run([python, ROOT / "bin/install.py", tmp_path / "wanted.txt"], env=environment, check=True)
    assert subprocess.run([python, "-c", "import ours"]).returncode == 0
