import pytest

from combat.models import Battle
from tests import site
from titles.models import Reign

pytestmark = pytest.mark.usefixtures("database")


def test_the_championship_page_foretells_the_next_bout(as_stranger, arena):
    picture = as_stranger.get("/titles/villanova/").context["championship"]
    assert picture.reign == Reign.objects.current().get()
    foretold = [corner.gladiator for corner in picture.corners]
    assert "What happens next: It is due to fight" in site.words(as_stranger.get(foretold[0].get_absolute_url()))
    site.play(1 if picture.bout_kind == "dispute" else 5)
    bout = Battle.objects.get(hour__starts_at=picture.bout_at, weight_class="villanova")
    assert [bout.first, bout.second] == foretold
    assert bout.kind == picture.bout_kind
    assert bout.first_chance == picture.corners[0].chance
    assert "Nobody is in line. That takes 25 recent wins." in as_stranger.get("/titles/mars/").text
