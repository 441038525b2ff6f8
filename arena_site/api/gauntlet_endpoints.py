"""The API's route for the gauntlet, which gives no gift, ghost or choice until its day has ended."""

from django.db.models import Q
from django.http import Http404, HttpRequest
from ninja import Router

from arena_site.api import gauntlet_schemas
from arena_site.api.arena_endpoints import DEFAULT_LIMIT, Cursor, Limit, answers
from arena_site.api.contest_endpoints import Number
from arena_site.api.serializers import Data, public_name, ranked_page
from arena_site.gauntlet.ghosts import named_owners
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules.tracks import Track

router = Router(by_alias=True)


@router.get("/gauntlet", response=answers(gauntlet_schemas.Gauntlet))
def get_gauntlet(
    request: HttpRequest, number: Number = None, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Data:
    """With each player's run, in rank order."""
    gauntlet = Gauntlet.objects.filter(Q(pk=number) if number else Q()).order_by("pk").last()
    if gauntlet is None:
        raise Http404
    is_over = not gauntlet.is_open()

    def run(row: Run) -> Data:
        return {
            "player": public_name(row.owner),
            "wins": row.wins,
            "fight_count": row.counted,
            "expected_wins": row.expected_wins if is_over or row.finished_at else None,
            "fights": [fight.to_data() for fight in row.counted_fights] if is_over else None,
        }

    runs = Run.objects.filter(gauntlet=gauntlet).ranked().select_related("owner")
    return {name: getattr(gauntlet, name) for name in ("number", "day", "starts_at", "ends_at", "par")} | {
        **(_track(gauntlet.track) if is_over else dict.fromkeys(("opening", "offers", "ghosts"))),
        "runs": ranked_page(runs, cursor, limit, run),
    }


def _track(track: Track) -> Data:
    data, owners = track.to_data(), named_owners(track.ghosts)
    for ghost in data["ghosts"]:
        ghost |= {"player": public_name(owners.get(ghost["owner"])), "house": ghost["owner"] is None}
    return data
