"""Season points: what earned them, and the tables that add them up."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Max, QuerySet, Sum

from arena_site.accounts.models import Player
from arena_site.contests.models import Award, Contest, CountedHours, Puzzle, SeasonLine, SeasonWinner
from arena_site.contests.rules.days import Day
from arena_site.contests.rules.matches import Match
from arena_site.contests.rules.seasons import POINTS, TITLE_FEATS, Feat, title_points
from arena_site.contests.signals import season_won
from arena_site.fight_night.models import Pick
from arena_site.fight_night.pick_scoring import score_picks
from arena_site.fight_night.rules.picks import POINTS_FOR_THE_SEASON
from combat.models import Battle, Hour
from combat.rules.career import month_of
from titles.models import Reign


def for_puzzle(player_id: int, puzzle: Puzzle, now: datetime) -> Award:
    month, points = month_of(puzzle.starts_at), POINTS[Feat.PUZZLE]
    return Award(player_id=player_id, month=month, feat=Feat.PUZZLE, points=points, earned_at=now, source=puzzle.pk)


def for_round(cup: Contest, owners: Sequence[int | None], matches: Sequence[Match], hour: Hour) -> list[Award]:
    """Returns the awards for a round of a daily cup. The `owners` are by place in the draw."""
    feats = [(match.winner, Feat.TIE) for match in matches if match.winner is not None]
    if matches[0].round == cup.rounds_for(len(owners)):
        feats.append((matches[0].goes_through, Feat.CUP))
    return [_in_hour(hour, owner, feat, POINTS[feat], cup.pk) for place, feat in feats if (owner := owners[place])]


def for_title_fights(hour: Hour, earlier: QuerySet[Award]) -> list[Award]:
    """Returns the awards for an hour's title fights. The `earlier` awards count toward a day's limit."""
    day = Day.at(hour.starts_at, hour.seconds)
    today = earlier.filter(feat__in=TITLE_FEATS, earned_at__gte=day.starts_at, earned_at__lt=hour.starts_at)
    today = today.filter(month__gte=month_of(day.starts_at))  # This lets the query use the index.
    awards: list[Award] = []
    for battle in Battle.objects.title_fights().filter(hour=hour):
        if battle.winner and (owner := battle.winner.owner_id):
            so_far = sum(each.points for each in (*today.filter(player=owner), *awards) if each.player_id == owner)
            won_belt = Reign.objects.filter(gladiator=battle.winner, belt_won_in=battle).exists()
            awards += [_in_hour(hour, owner, *each, battle.pk) for each in title_points(won_belt, so_far).items()]
    return awards


def for_picks(hour: Hour) -> list[Award]:
    totals = Pick.objects.filter(night=hour).totals() if hour.fight_night else ()
    earners = (player for player, points in totals if points >= POINTS_FOR_THE_SEASON)
    return [_in_hour(hour, player, Feat.PICKS, POINTS[Feat.PICKS], hour.number) for player in earners]


def give(awards: Sequence[Award]) -> None:
    """Call it inside the transaction that stores what earned the awards."""
    players = {award.player_id for award in awards}
    list(Player.objects.filter(pk__in=players).order_by("pk").select_for_update(no_key=True).values_list("pk"))
    Award.objects.bulk_create(awards)
    for month in {award.month for award in awards}:
        add_up(month, players)


def add_up(month: int, players: Collection[int]) -> None:
    SeasonLine.objects.filter(month=month, player__in=players).delete()
    SeasonLine.objects.bulk_create(lines_from(Award.objects.filter(month=month, player__in=players)))


def lines_from(awards: QuerySet[Award]) -> Iterator[SeasonLine]:
    sums = awards.values_list("player", "month", "feat").annotate(Sum("points"), Max("earned_at")).order_by()
    earned = defaultdict(list)
    for player, month, *of_a_feat in sums:
        earned[player, month].append(of_a_feat)
    for (player, month), feats in earned.items():
        by_feat = {feat: points for feat, points, _ in feats}
        reached_at = max(latest for *_, latest in feats)
        yield SeasonLine(
            player_id=player, month=month, total=sum(by_feat.values()), by_feat=by_feat, reached_at=reached_at
        )


def count_title_fights() -> Iterator[None]:
    """Gives the points for each finished hour's title fights and picks once, and pauses after each hour."""
    counted, _ = CountedHours.objects.get_or_create(pk=1)
    for hour in Hour.objects.filter(number__gt=counted.through, number__lte=score_picks()).order_by("number"):
        with transaction.atomic():
            if CountedHours.objects.filter(through=hour.number - 1).update(through=hour.number):
                give([*for_title_fights(hour, Award.objects.all()), *for_picks(hour)])
        yield


def uncrowned_lines(before: datetime) -> QuerySet[SeasonLine]:
    """Returns the tables of the seasons that were over by then and have no winner yet."""
    crowned = SeasonWinner.objects.aggregate(last=Max("month"))["last"] or 0
    return SeasonLine.objects.filter(month__gt=crowned, month__lt=month_of(before))


def crown_winners(before: datetime) -> bool:
    """Names the winners of the seasons that were over by then, and returns whether there was a new one."""
    crowned_any = False
    while best := uncrowned_lines(before).order_by("month", *SeasonLine.RANKING).first():
        with transaction.atomic():
            fields = {"player_id": best.player_id, "total": best.total}
            winner, is_new = SeasonWinner.objects.get_or_create(fields, month=best.month)
            if is_new:
                season_won.send(None, winner=winner)
        crowned_any = True
    return crowned_any


def _in_hour(hour: Hour, player_id: int, feat: Feat, points: int, source: int) -> Award:
    month = month_of(hour.starts_at)
    return Award(player_id=player_id, month=month, feat=feat, points=points, earned_at=hour.starts_at, source=source)
