from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest

from tests.services.programs import wait_for
from tests.services.visitor import Visitor, drafts

pytestmark = pytest.mark.services


def test_a_race_for_the_last_place_and_orders_while_hours_run(open_arena, stack):
    arena = open_arena(stack, "crowded")
    arena.serve("--workers", "2")
    player = Visitor(arena).sign_up("ann")
    gladiators = drafts(arena, "ann", 29)
    stable, hopefuls, gate = gladiators[:9], gladiators[9:], Barrier(20)
    for gladiator in stable:
        player.order(gladiator, "enter")

    def enter_together(gladiator):
        gate.wait()
        player.order(gladiator, "enter")

    def dither(gladiator):
        rng = Random(gladiator)
        for _ in range(12):
            instruction = rng.choice(["take_shots", "decline_shots"])
            player.order(gladiator, instruction)
        return instruction == "take_shots"

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(enter_together, hopefuls))
        orders = arena.query(f"SELECT gladiator_id FROM hourly_order WHERE gladiator_id IN {tuple(hopefuls)}")
        assert len(orders) == 1
        arena.wait_until_mid_hour()
        last_words = dict(zip(stable, pool.map(dither, stable), strict=True))
    arena.wait_until_mid_hour()
    player.order(orders[0][0], "withdraw")
    wait_for(lambda: not arena.query("SELECT 1 FROM hourly_order WHERE hour_id IS NULL"))

    arena.check()
    in_arena = f"FROM combat_record WHERE withdrawn_in_id IS NULL AND gladiator_id IN {tuple(gladiators)}"
    assert dict(arena.query(f"SELECT gladiator_id, takes_title_shots {in_arena}")) == last_words
    assert arena.query(f"SELECT DISTINCT refusal FROM hourly_order WHERE gladiator_id IN {tuple(gladiators)}") == [
        ("",)
    ]
    assert "Traceback" not in arena.log()
