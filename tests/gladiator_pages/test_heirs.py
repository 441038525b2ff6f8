"""An ending, and an heir."""

import pytest
from django.http import QueryDict

from arena_site.accounts.models import BlockedWord
from arena_site.hourly.models import Order
from arena_site.hourly.order_services import place_order, remove_from_arena
from arena_site.hourly.rules.orders import Instruction
from arena_site.news.headlines import Headline
from arena_site.news.models import Item
from arena_site.player_pages.account_closing import ban, erase
from combat.models import Appearance, Battle, Record
from tests.contests.arenas import as_, player
from tests.fight_night.arenas import skip_the_night
from tests.hourly import arenas
from tests.site import words


@pytest.fixture
def heir(eve):
    """Of Vera, in a stable that is full."""
    for name in "Second", "Third":
        place_order(eve.draft(name), Instruction.ENTER)
    eve.play()
    return eve.draft("Vera II", heir_of=eve["Vera"])


def give(gladiator, instruction):
    return as_("ann").post(f"{gladiator.get_absolute_url()}orders/", {"instruction": instruction}, follow=True)


def in_the_arena():
    return set(
        Record.objects.in_arena().filter(gladiator__owner=player("ann")).values_list("gladiator__name", flat=True)
    )


def test_withdrawing_shows_the_career_whole(client, eve):
    eve.play()
    Appearance.objects.filter(gladiator=eve["Vic"], opponent=eve["Val"]).update(opponent=eve["Vera"])
    Battle.objects.filter(kind="dispute").update(winner_chance=0.2)
    page = skip_the_night(as_("bob")).post(
        f"{eve['Vic'].get_absolute_url()}orders/", {"instruction": "withdraw"}, follow=True
    )
    for told in (
        "Career so far Vic",
        "It withdraws for good",
        "Build an heir",
        "Won the title",
        "Best win Vera by ann Its chance to win was 20%.",
        "Closest rival Vera by ann",
        "Last fight Vera by ann It won",
    ):
        assert told in words(page)
    eve.play()
    public = words(client.get(page.request["PATH_INFO"]))
    assert "Career Vic" in public
    assert "Titles1" in public
    assert "Build an heir" not in public
    for name in "Vic", "Boris", "Otto":
        assert client.get(f"{eve[name].get_absolute_url()}career/card.png")["Content-Type"] == "image/png"


def met(gladiator, opponent, result, rating_lost=0):
    battle = Battle.objects.first()
    battle.pk = battle.slot = 1000 + Battle.objects.count()
    battle.save()
    gladiator.appearances.create(battle=battle, opponent=opponent, result=result, rating_before=rating_lost, rating=0)


def test_the_closest_rival_has_traded_the_most_wins_and_then_met_it_most(eve):
    vera, closest = eve["Vera"], []
    vera.appearances.all().delete()
    rivalries = {"Val": "win", "Otto": "win win win win", "Bea": "win loss", "Boris": "win loss draw"}
    for name, results in rivalries.items():
        for result in results.split():
            met(vera, eve[name], result)
        rival = as_("ann").get(f"{vera.get_absolute_url()}career/").context["career"].closest_rival
        closest.append(rival and rival.opponent.name)
    assert closest == [None, "Otto", "Bea", "Boris"]


def test_an_heir_opens_as_a_copy_with_the_three_that_did_most_harm_pinned(eve):
    vera = eve["Vera"]
    vera.appearances.all().delete()
    for name, defeats, rating_lost in ("Val", 1, 1), ("Otto", 3, 1), ("Bea", 1, 2), ("Boris", 2, 1):
        for _ in range(defeats):
            met(vera, eve[name], "loss", rating_lost)
    ann = as_("ann")
    ann.cookies["pins"] = str(eve["Vic"].pk)
    page = ann.get(f"{vera.get_absolute_url()}heir/", follow=True)
    assert ann.cookies["pins"].value == "-".join(str(eve[name].pk) for name in ("Otto", "Boris", "Bea", "Vic"))
    assert page.redirect_chain[-1][0] == f"/build/?heir={vera.pk}"
    assert "This heir is a copy of Vera" in words(page)

    form = dict(QueryDict(page.context["sheet"].to_query()).lists()) | {"action": "save"}
    ann.post("/build/", form | {"name": "Vera II"})
    as_("bob").post("/build/", form | {"name": "Pretender"})
    assert eve["Vera II"].heir_of == vera
    assert eve["Pretender"].heir_of is None
    assert as_("bob").get(f"{vera.get_absolute_url()}heir/").status_code == 404


def test_a_full_stable_takes_one_step_and_the_profile_shows_the_line(client, eve, heir):
    assert "Yours are “Vera”, “Second” and “Third”" in words(give(heir, "enter"))
    give(heir, "succeed")
    assert "The gladiator that it follows withdraws at the same time" in words(give(heir, "succeed"))  # a second tap
    assert "Vera II" not in words(client.get(eve["Vera"].get_absolute_url()))
    eve.play()
    assert in_the_arena() == {"Second", "Third", "Vera II"}
    assert eve["Vera"].record.withdrawn_in_id == eve["Vera II"].record.entered_in_id
    assert client.get(f"/api/v1/gladiators/{heir.pk}").json()["heir_of"] == eve["Vera"].pk
    assert [each["heir_of"] for each in arenas.exported() if each.get("heir_of")] == [eve["Vera"].pk]


def test_a_family_has_the_titles_of_every_generation_and_nobody_from_another(client, eve):
    for name, forebear in ("Boris II", "Boris"), ("Vic II", "Vic"), ("Boris III", "Boris II"):
        place_order(
            eve.draft(name, "bob", heir_of=eve[forebear]), Instruction.ENTER, withdraws_forebear=name != "Boris II"
        )
        eve.play()
    for name in "Boris", "Boris III":
        family = words(client.get(eve[name].get_absolute_url())).split("Its family")[1].split("Head to head")[0]
        assert [part.split()[0] for part in family.split("Generation")[1:]] == ["1", "2", "3"]
        assert family.count("Bronson belt") == 1
        assert family.count("No title") == 2
        assert "Vic" not in family


def test_if_the_hour_refuses_the_heir_the_forebear_stays_and_the_owner_is_told_why(eve, heir):
    give(heir, "succeed")
    BlockedWord.objects.create(word="vera")
    eve.play()
    assert in_the_arena() == {"Vera", "Second", "Third"}
    assert eve["Vera II"].is_draft
    assert [
        Headline(item).say() for item in Item.objects.filter(topic__in=["stays", "turned_down"]).order_by("pk")
    ] == [
        "Vera stays in the arena, since its heir could not enter.",
        "Vera II could not enter the arena. One of its names has a word that this arena does not allow. Edit it first.",
    ]
    as_("ann").post(f"{heir.get_absolute_url()}delete/")
    assert not player("ann").gladiators.filter(name="Vera II").exists()


def test_a_forebear_in_mars_makes_no_room_on_the_way_up_so_neither_order_is_placed(eve, heir):
    eve.set_record("Vera", 30, 20)
    place_order(eve.draft("Fourth"), Instruction.ENTER)
    assert "The gladiator that it follows has not been withdrawn." in words(give(heir, "succeed"))
    assert Order.objects.pending().count() == 1
    assert eve["Vera II"].is_draft


@pytest.mark.parametrize(("name", "instruction"), [("Vera", "withdraw"), ("Vera II", "enter")])
def test_cancelling_either_undoes_both(eve, heir, name, instruction):
    give(heir, "succeed")
    as_("ann").post(f"{eve[name].get_absolute_url()}orders/{instruction}/cancel/")
    assert Order.objects.pending().count() == 0
    assert eve["Vera II"].is_draft


def test_an_operators_withdrawal_of_the_forebear_still_makes_room_for_the_heir(eve, heir):
    give(heir, "succeed")
    remove_from_arena(eve["Vera"])
    remove_from_arena(eve["Vera"])
    eve.play()
    assert in_the_arena() == {"Second", "Third", "Vera II"}


@pytest.mark.parametrize("close", [ban, erase])
def test_closing_the_account_withdraws_the_forebear_and_enters_nobody(eve, heir, close):
    ann = player("ann")
    give(heir, "succeed")
    close(ann)
    eve.play()
    assert not Record.objects.in_arena().filter(gladiator__owner=ann).exists()


def test_a_succession_audits_clean(db, settings):
    settings.ARENA_HOUSE = False
    forebear, *_ = (arenas.enter("ann") for _ in range(3))
    arenas.enter("bob")
    arenas.run(0)
    heir = arenas.draft("ann")
    heir.heir_of = forebear
    heir.save()
    place_order(heir, Instruction.ENTER, arenas.at(0.5), withdraws_forebear=True)
    arenas.run(1)
    seen = arenas.checked()
    assert seen["enter"] == 5
    assert seen["withdraw"] == 1


def cancel(gladiator, instruction):
    return as_("ann").post(f"{gladiator.get_absolute_url()}orders/{instruction}/cancel/", follow=True)


WAYS = [
    ("withdraw", "enter"),
    ("withdraw", "succeed"),
    ("enter", "withdraw"),
    ("enter", "succeed"),
    ("succeed", "withdraw", "enter"),
    ("enter", "decline_shots", "withdraw"),
]


def give_in_turn(eve, instructions):
    heir = eve.draft("Vera II", heir_of=eve["Vera"])
    for instruction in instructions:
        give(eve["Vera"] if instruction == "withdraw" else heir, instruction)
    return heir


@pytest.mark.parametrize("instructions", WAYS, ids=" ".join)
@pytest.mark.parametrize(("name", "instruction"), [("Vera", "withdraw"), ("Vera II", "enter")])
def test_in_whatever_order_they_were_given_cancelling_either_undoes_both(eve, instructions, name, instruction):
    heir = give_in_turn(eve, instructions)
    assert "Canceling undoes both" in words(as_("ann").get(heir.get_absolute_url()))
    assert "Both are canceled" in words(cancel(eve[name], instruction))
    eve.play()
    assert in_the_arena() == {"Vera"}
    assert eve["Vera II"].is_draft


@pytest.mark.parametrize("instructions", WAYS, ids=" ".join)
@pytest.mark.parametrize("is_turned_down", [False, True])
def test_in_whatever_order_they_were_given_both_happen_or_neither(eve, instructions, is_turned_down):
    give_in_turn(eve, instructions)
    if is_turned_down:
        BlockedWord.objects.create(word="vera")
    eve.play()
    assert in_the_arena() == {"Vera" if is_turned_down else "Vera II"}
    assert is_turned_down or not Order.objects.exclude(refusal="").exists()


def test_a_withdrawal_that_a_late_hour_has_yet_to_take_up_waits_for_the_heir(eve):
    give(eve["Vera"], "withdraw")
    eve.traveller.shift(3600)
    give_in_turn(eve, ["enter"])
    eve.tick()
    assert in_the_arena() == {"Vera"}
    eve.play()
    assert in_the_arena() == {"Vera II"}


@pytest.mark.parametrize("forebear", ["has left", "is removed", "makes way for another"])
def test_where_the_two_cannot_go_together_the_page_says_so(eve, forebear):
    if forebear == "has left":
        give(eve["Vera"], "withdraw")
        eve.play()
    elif forebear == "is removed":
        remove_from_arena(eve["Vera"])
    else:
        give(eve.draft("Elder", heir_of=eve["Vera"]), "succeed")
    page = give(eve.draft("Vera II", heir_of=eve["Vera"]), "succeed")
    assert "Canceling does not bring back" in words(page)


def test_a_refused_heir_is_never_told_that_a_forebear_which_is_going_stays(eve, heir):
    give(eve["Vera"], "withdraw")
    BlockedWord.objects.create(word="vera")
    assert "that it follows still withdraws at the next hour" in words(give(heir, "succeed"))
    eve.play()
    assert "has not been withdrawn" not in words(give(heir, "succeed"))


def test_a_second_heir_is_told_that_the_forebear_stays_once_the_first_is_cancelled(eve):
    first, second = (eve.draft(name, heir_of=eve["Vera"]) for name in ("Elder", "Younger"))
    give(first, "succeed")
    give(second, "succeed")
    cancel(first, "enter")
    assert "that it follows stays in the arena too" in words(as_("ann").get(second.get_absolute_url()))


def test_of_two_heirs_the_forebear_makes_way_for_the_one_that_was_to_take_its_place(eve):
    beside, successor = (eve.draft(name, heir_of=eve["Vera"]) for name in ("Elder", "Younger"))
    give(beside, "enter")
    give(successor, "succeed")
    cancel(successor, "enter")
    eve.play()
    assert in_the_arena() == {"Vera", "Elder"}
