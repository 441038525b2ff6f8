"""Compares today's records and titles with where the replay ended."""

from collections.abc import Iterator
from dataclasses import asdict

from arena_site.hourly.audit.comparing import compare
from arena_site.hourly.audit.replay import HistoryReplay, check_reign
from arena_site.hourly.models import SealedPlan
from combat.models import Appearance, Record
from gladiators.models import Gladiator, Stage
from titles.models import Honors, Reign, Title
from titles.persistence import honors_fields


def check_present(replay: HistoryReplay) -> Iterator[str]:
    entrants = replay.roster.entrants | replay.withdrawn
    rows = Gladiator.objects.select_related("record", "honors").defer("build_data").order_by("pk")
    for gladiator in rows.iterator(1000):
        label, record = f"Gladiator {gladiator.pk}", getattr(gladiator, "record", None)
        entrant = entrants.get(gladiator.pk)
        if entrant is None:
            if record or gladiator.is_entered:
                yield f"{label} is stored as entered, but no order entered it."
            continue
        yield from compare(label, gladiator, {"stage": Stage.ENTERED.value})
        expected = Record.fields_for(entrant.career) | asdict(replay.stays[gladiator.pk])
        yield from compare(f"{label}'s record", record, expected | {"takes_title_shots": entrant.takes_title_shots})
        yield from compare(f"{label}'s honors", getattr(gladiator, "honors", Honors()), honors_fields(entrant))

    titles = Title.objects.in_bulk()
    for weight_class, title in replay.roster.titles.items():
        stored = titles.get(weight_class, Title())
        yield from compare(f"The {weight_class.label} title", stored, {"named_challenger_id": title.named_challenger})
    for reign in replay.reigns.values():
        yield from check_reign(reign)
    for name, found, wanted in (
        ("reigns", Reign.objects.count(), replay.counts["reigns"]),
        ("spent plans", SealedPlan.objects.exclude(battle=None).count(), replay.counts["spent plans"]),
        ("appearances", Appearance.objects.count(), 2 * replay.counts["battles"]),
    ):
        if found != wanted:
            yield f"{found} {name} are stored, but the rules give {wanted}."
