"""Every sentence of the news, and which ones an item gets. `placeholders` fills them in."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from arena_site.contests.models import Contest, State
from arena_site.contests.signals import Reason
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.hourly.rules.orders import Refusal
from arena_site.news.models import Item, Topic

_TO_A_PLAYER: dict[str, str] = {
    MilestoneKind.TITLE_WON: gettext_noop("{gladiator} won the {title} title!"),
    MilestoneKind.DEFENDED: gettext_noop("{gladiator} defended the {title} title."),
    MilestoneKind.BELT: gettext_noop("{gladiator} earned the {title} belt for life!"),
    MilestoneKind.TITLE_LOST: gettext_noop("{gladiator} lost the {title} title."),
    MilestoneKind.RETIRED: gettext_noop("{gladiator} retired as {title} champion."),
    MilestoneKind.STALLED: gettext_noop("{gladiator} lost the {title} title after too many drawn title fights."),
    MilestoneKind.GAVE_UP: gettext_noop("{gladiator} gave up the {title} title."),
    MilestoneKind.MOVED_UP: gettext_noop("{gladiator} moved up to the {title} class."),
    MilestoneKind.TITLE_SHOT: gettext_noop("{gladiator} earned a shot at the {title} title."),
    MilestoneKind.HELD: gettext_noop(
        "{gladiator} is next in line for the {title} title, and waits for its title fight."
    ),
    Topic.SHOT_LOST: gettext_noop("{gladiator} lost a fight for the {title} title."),
    Topic.SHOT_DRAWN: gettext_noop("{gladiator} drew a fight for the {title} title."),
    Topic.BILLED: gettext_noop("{gladiator} is set to fight for the {title} title on {when}."),
    Topic.ON_THE_BILL: gettext_noop("{gladiator} is in the line-up for the {title} title on fight night, {when}."),
    Topic.OFFERED: gettext_noop(
        "{gladiator} is offered a shot at the {title} title on fight night, {when}. Take it or decline it."
    ),
    Topic.STAYS: gettext_noop("{gladiator} stays in the arena, since its heir could not enter."),
    Topic.WITHDREW: gettext_noop("{gladiator} withdrew from the arena."),
    Topic.REMOVED: gettext_noop("Whoever runs this arena withdrew {gladiator}."),
    Topic.TURNED_DOWN: gettext_noop("{gladiator} could not enter the arena."),
    Topic.HUNTED: gettext_noop("The computer built {hunter} to beat {gladiator}."),
    Topic.CHALLENGED: gettext_noop("{host} challenged you to a duel."),
    Topic.DUEL_FOUGHT: gettext_noop("{opponent} answered your challenge. Watch the duel!"),
    Topic.DECLINED: gettext_noop("{opponent} declined your challenge."),
    Topic.LAPSED: gettext_noop("Your challenge to {opponent} expired."),
    Topic.OPENED: gettext_noop("{contest} opened for {club}, with entries until {when}."),
    Topic.CALLED_OFF: gettext_noop("{contest} was canceled."),
    Topic.HANDED_BACK: gettext_noop("Your entry was taken out of {contest}. It is now a draft, {gladiator}."),
    Topic.HOSTED: gettext_noop("{actor} won {contest}, which you hosted."),
    Topic.WON: gettext_noop("You won {contest}!"),
    Topic.PLACED: gettext_noop("{contest} has ended. Your result: {finish}."),
    Topic.SEASON: gettext_noop("You won the {month} season!"),
    Topic.MONTH: gettext_noop("{month} is over. See your month on one card, and share it."),
    Topic.LAUREL: gettext_noop("You earned a laurel: {laurel}!"),
    Topic.LAURELS: gettext_noop("Your past results have earned you laurels. See them on your page."),
    Topic.FIGHT_SOON: gettext_noop("{gladiator} is in the line-up for the {title} title within the hour."),
    Topic.CARD_READY: gettext_noop("Fight night is ready to watch."),
    Topic.LAST_CALL: gettext_noop("You can still enter {contest}, until {when}."),
    Topic.LEFT: gettext_noop("You are no longer in {club}."),
    Topic.TOOK_OVER: gettext_noop("The founder of {club} has gone, and you now lead it."),
    Topic.HOOK_OFF: gettext_noop("Your webhook no longer works, and is now off."),
    Topic.DIGEST_OFF: gettext_noop("Your daily email could not be delivered, and is now off."),
    Topic.UNBANNED: gettext_noop(
        "Your ban is lifted. Your gladiators stay withdrawn, and your clubs, sealed entries and notifications "
        "are not restored."
    ),
}

_TO_A_CLUB: dict[str, str] = {
    MilestoneKind.TITLE_WON: gettext_noop("{gladiator}, by {actor}, won the {title} title!"),
    MilestoneKind.BELT: gettext_noop("{gladiator}, by {actor}, earned the {title} belt!"),
    Topic.NIGHTS_BILL: gettext_noop("Fight night is on {when}. The line-up so far:"),
    Topic.NIGHT_OVER: gettext_noop("Fight night is over."),
    Topic.CHALLENGED: gettext_noop("{host} challenged {opponent} to a duel."),
    Topic.DUEL_FOUGHT: gettext_noop("{host} and {opponent} fought a duel. Watch it!"),
    Topic.OPENED: gettext_noop("{contest} opened, with entries until {when}."),
    Topic.CALLED_OFF: gettext_noop("{contest} was canceled."),
    Topic.WON: gettext_noop("{actor} won {contest}!"),
    Topic.SEASON: gettext_noop("{actor} won the {month} season!"),
    Topic.PODIUM: gettext_noop("The {month} season is over. This is the club's podium:"),
    Topic.LAUREL: gettext_noop("{actor} earned a laurel: {laurel}!"),
    Topic.JOINED: gettext_noop("{actor} joined the club."),
    Topic.LEFT: gettext_noop("{actor} is no longer in the club."),
}

_BY_REASON: dict[tuple[str, str], str] = {
    (Topic.CALLED_OFF, Reason.TOO_FEW): gettext_noop("{contest} was canceled, since too few entered."),
    (Topic.CALLED_OFF, Reason.BY_HOST): gettext_noop("{contest} was canceled by its host, {host}."),
    (Topic.CALLED_OFF, Reason.BY_FOUNDER): gettext_noop("{contest} was canceled by the club's founder."),
    (Topic.CALLED_OFF, Reason.CLUB_CLOSED): gettext_noop("{contest} was canceled, since its club has closed."),
    (Topic.LAPSED, Reason.OPPONENT_GONE): gettext_noop(
        "Your challenge has ended, since {opponent} can no longer answer it."
    ),
    (Topic.LAPSED, Reason.PAUSED): gettext_noop("Your challenge expired while the arena was paused."),
    (Topic.LEFT, "removed"): gettext_noop("The founder of {club} has removed you from it."),
    (Topic.LEFT, "closed"): gettext_noop("{club} has closed."),
}

_RENAMINGS = {
    "gladiator": gettext_noop("An admin changed the names or motto of {gladiator}."),
    "player": gettext_noop("An admin renamed you. You now sign in as {actor}."),
    "entry": gettext_noop("An admin changed the names in your entry in {contest}."),
    "answer": gettext_noop("An admin changed the names in one of your puzzle answers."),
    "contest": gettext_noop("An admin changed the name or taunt of {contest}."),
    "club": gettext_noop("An admin renamed your club to {club}."),
}

# The keys are stored in `Item.bouts`.
_BOUTS = {
    "title": gettext_noop("{first} meets {second} for the {title} title."),
    "dispute": gettext_noop("{first} or {second} meets {third} for the {title} title."),
    "won title": gettext_noop("{first} beat {second} to take the {title} title."),
    "won defense": gettext_noop("{first} defended the {title} title against {second}."),
    "won belt": gettext_noop("{first} beat {second} to earn the {title} belt!"),
    "drawn": gettext_noop("{first} and {second} drew for the {title} title."),
}


def sentences_for(item: Item, times: int) -> list[str]:
    """Returns whole sentences in the reader's language, for an item that stands for so many of its kind."""
    if item.is_held_back:
        return [_("{contest} has ended. Watch your matches!")]
    if times > 1 and not item.club_id and (repeated := _repeated(item.topic, times)):
        return [repeated, _("You can choose their plans until then.")] if "opponents" in item.params else [repeated]
    return [_main_sentence(item), *_further_sentences(item)]


def sentence_for_a_bout(kind: str) -> str:
    return _(_BOUTS[kind])


def sentence_for_a_player(topic: str, points: int) -> str:
    """Returns the line for one of the players that a club's item lists."""
    if topic == Topic.PODIUM:
        return ngettext(
            "{player} is {place}, with {points} point.", "{player} is {place}, with {points} points.", points
        )
    return ngettext("{player} picked best, with {points} point.", "{player} picked best, with {points} points.", points)


def _main_sentence(item: Item) -> str:
    if sentence := _BY_REASON.get((item.topic, item.params.get("reason", ""))):
        return _(sentence)
    match item.topic:
        case Topic.PICKS:
            return ngettext(
                "Your picks scored {points} point on fight night.",
                "Your picks scored {points} points on fight night.",
                item.params["points"],
            )
        case Topic.GHOSTS:
            return ngettext(
                "In gauntlet {gauntlet}, your ghosts won {wins} of {fights} fight against other players.",
                "In gauntlet {gauntlet}, your ghosts won {wins} of {fights} fights against other players.",
                item.params["fights"],
            )
        case Topic.RENAMED:
            return _(_RENAMINGS[item.params["renamed"]])
        case Topic.LAPSED if item.contest and not item.contest.opponent_id:
            return _("Your open challenge expired.")
        case Topic.HOSTED if not item.actor_id:
            return _("{contest}, which you hosted, has ended with no outright winner.")
        case Topic.HOOK_OFF if item.about_club_id:
            return _("The webhook of {club} no longer works, and is now off.")
    sentences = _TO_A_CLUB if item.club_id else _TO_A_PLAYER
    return _(sentences[item.topic])


def _further_sentences(item: Item) -> list[str]:
    """Items from early releases have no wins and no chance."""
    match item.topic:
        case MilestoneKind.MOVED_UP if "wins" in item.params:
            return [_("It won {wins} and lost {losses} in {class_left}.")]
        case Topic.HUNTED if "chance" in item.params:
            with_plans = _("If they meet for the title, you can outguess it with a plan. See where its armor is weak.")
            advice = with_plans if "has_plans" in item.params else _("See how it is built.")
            return [_("Your chance against it is {chance}, without Luck."), advice]
        case Topic.ON_THE_BILL | Topic.FIGHT_SOON if "opponents" in item.params:
            change = [_("Its opponent has changed.")] if "has_a_new_opponent" in item.params else []
            return [*change, _("You can choose its plan until then.")]
        case Topic.TURNED_DOWN:
            return [Refusal(item.params["reason"]).message]
        case Topic.TOOK_OVER if item.params.get("had_webhook"):
            return [_("Its webhook went with them.")]
        case Topic.CHALLENGED if item.contest:
            fate = _fate_of(item.contest, is_to_a_club=bool(item.club_id))
            return ["{taunt}", fate] if item.contest.taunt else [fate]
    return []


def _fate_of(duel: Contest, is_to_a_club: bool) -> str:
    if duel.takes_entries():
        return "" if is_to_a_club else _("Answer it!")
    match duel.state:
        case State.FINISHED:
            return _("It was fought.")
        case State.DECLINED:
            return _("It was declined.") if is_to_a_club else _("You declined.")
        case State.CALLED_OFF:
            return _("It was canceled.")
    return _("It expired.")


def _repeated(topic: str, times: int) -> str | None:
    """Returns None for a topic whose latest item speaks for the rest."""
    match topic:
        case MilestoneKind.TITLE_WON:
            return ngettext(
                "{gladiator} won the {title} title {times} time!",
                "{gladiator} won the {title} title {times} times!",
                times,
            )
        case MilestoneKind.DEFENDED:
            return ngettext(
                "{gladiator} defended the {title} title {times} time.",
                "{gladiator} defended the {title} title {times} times.",
                times,
            )
        case MilestoneKind.TITLE_LOST:
            return ngettext(
                "{gladiator} lost the {title} title {times} time.",
                "{gladiator} lost the {title} title {times} times.",
                times,
            )
        case MilestoneKind.TITLE_SHOT:
            return ngettext(
                "{gladiator} earned {times} shot at the {title} title.",
                "{gladiator} earned {times} shots at the {title} title.",
                times,
            )
        case Topic.SHOT_LOST:
            return ngettext(
                "{gladiator} lost {times} fight for the {title} title.",
                "{gladiator} lost {times} fights for the {title} title.",
                times,
            )
        case Topic.SHOT_DRAWN:
            return ngettext(
                "{gladiator} drew {times} fight for the {title} title.",
                "{gladiator} drew {times} fights for the {title} title.",
                times,
            )
        case Topic.CHALLENGED:
            return ngettext("{times} challenge is waiting for you.", "{times} challenges are waiting for you.", times)
        case Topic.FIGHT_SOON:
            return ngettext(
                "{times} of your gladiators is in the line-up within the hour.",
                "{times} of your gladiators are in the line-up within the hour.",
                times,
            )
        case Topic.DUEL_FOUGHT:
            return ngettext(
                "{times} of your challenges was answered. Watch the duel!",
                "{times} of your challenges were answered. Watch the duels!",
                times,
            )
        case Topic.HUNTED:
            return ngettext(
                "The computer built {times} gladiator to beat {gladiator}, most recently {hunter}.",
                "The computer built {times} gladiators to beat {gladiator}, most recently {hunter}.",
                times,
            )
    return None
