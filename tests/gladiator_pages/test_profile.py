import pytest

from arena_site.hourly.models import Standing
from tests.site import words

pytestmark = pytest.mark.usefixtures("database")


def test_a_profile_filters_its_battles_and_counts_meetings(client, arena):
    address, record = arena.gladiator.get_absolute_url(), arena.gladiator.record
    assert len(client.get(f"{address}?result=win").context["page"].rows) == min(record.wins, 10)
    assert sum(row.meetings for row in client.get(f"{address}?rivals=all").context["rivals"]) == record.career.battles
    assert client.get(f"{address}scouting/").context["dice"].wins == record.wins


def test_sorting_and_filtering_keep_what_was_chosen(as_owner, arena):
    assert '<input type="hidden" name="mine" value="1">' in as_owner.get("/scoreboard/?mine=1").text
    assert 'href="?sort=wins&amp;mine=1"' in as_owner.get("/scoreboard/?sort=wins").text
    opponent = arena.gladiator.appearances.first().opponent
    page = as_owner.get(f"{arena.gladiator.get_absolute_url()}?opponent={opponent.pk}")
    assert f'<input type="hidden" name="opponent" value="{opponent.pk}">' in page.text
    assert f"Fights against {opponent.name}" in words(page)


def test_filtering_by_a_private_draft_does_not_name_it(client, arena):
    assert "Secret Plan" not in client.get(f"{arena.gladiator.get_absolute_url()}?opponent={arena.draft.pk}").text


def test_the_description_names_its_class(as_owner, arena):
    Standing.objects.update(weight_class="olympus")
    assert (
        as_owner.get(arena.gladiator.get_absolute_url())
        .context["description"]
        .startswith("A gladiator in the Olympus class.")
    )
