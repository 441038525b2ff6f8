import re

from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command


def test_they_can_be_collected_and_a_module_imports_another_by_its_hashed_name(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    call_command("collectstatic", interactive=False, verbosity=0)
    importer = tmp_path / staticfiles_storage.stored_name("js/builder/undo.js")
    (imported,) = re.findall(r'from "\./(.*)"', importer.read_text())
    assert (
        f"js/builder/{imported}"
        == staticfiles_storage.stored_name("js/builder/snapshots.js")
        != "js/builder/snapshots.js"
    )
