"""Folds the names that are already stored, so that search and sort are right before the next hour runs."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from arena_site.accounts.spelling import skeleton
from arena_site.common.text import searchable


def fold_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("accounts", "Player").objects.values_list("pk", "username", "has_left")
    player_names = {pk: "" if has_left else searchable(name) for pk, name, has_left in players}
    gladiators = apps.get_model("gladiators", "Gladiator").objects.values_list("pk", "name")
    names = {pk: searchable(name) for pk, name in gladiators}
    lines = apps.get_model("hourly", "Standing").objects

    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_player SET search_name = %s, name_skeleton = %s WHERE id = %s",
            [(player_names[pk], skeleton(name), pk) for pk, name, _ in players],
        )
        cursor.executemany(
            "UPDATE gladiators_gladiator SET search_name = %s WHERE id = %s", [(name, pk) for pk, name in names.items()]
        )
        for board in set(lines.values_list("board", flat=True)):
            keys = {}
            for place, gladiator, owner in lines.filter(board=board).values_list("place", "gladiator", "owner"):
                parts = [player_names.get(owner)] if board == "players" else [names[gladiator], player_names.get(owner)]
                keys[place] = "\n".join(filter(None, parts))
            by_name = sorted(sorted(keys), key=keys.__getitem__)
            cursor.executemany(
                "UPDATE hourly_standing SET folded_name = %s, nth_by_name = %s WHERE board = %s AND place = %s",
                [(keys[place], by_name[place - 1], board, place) for place in keys],
            )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_search_names"),
        ("gladiators", "0002_search_names"),
        ("hourly", "0002_resumed_at"),
    ]

    operations = [migrations.RunPython(fold_names, migrations.RunPython.noop)]
