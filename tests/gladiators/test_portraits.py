from xml.etree import ElementTree

import pytest

from gladiators.models import Gladiator

pytestmark = pytest.mark.usefixtures("database")


def test_portraits_are_well_formed_and_all_differ(client, arena):
    drawings = [client.get(f"/gladiators/{each.pk}/portrait.svg").text for each in Gladiator.objects.entered()]
    assert all(ElementTree.fromstring(drawing).tag.endswith("svg") for drawing in drawings)
    assert len(set(drawings)) == len(drawings)
