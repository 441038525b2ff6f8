"""Saves builds as drafts, once for each form and without undoing another save."""

import json
from typing import TYPE_CHECKING
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from arena_site.accounts.blocking import REFUSAL, WordFilter
from arena_site.accounts.models import Player
from gladiators.blocked_words import has_blocked_words
from gladiators.models import Gladiator, Stage
from gladiators.rules.build import Build
from gladiators.rules.names import motto_fault
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.twists import OPEN, Twist
from gladiators.rules.validation import validate

if TYPE_CHECKING:
    from gladiators.sheet import Sheet

MOST_DRAFTS = 100


class CannotSave(Exception):
    status = 200
    """The HTTP status of the page that shows the refusal."""


class DraftChanged(CannotSave):
    """The draft is no longer as the form knew it. The build can still be saved as a new draft."""

    def __init__(self, cause: str, status: int = CannotSave.status) -> None:
        self.status = status
        super().__init__(_("%(cause)s Save again to keep this build as a new draft.") % {"cause": cause})


@transaction.atomic
def save_build(
    player: Player,
    build: Build,
    motto: str = "",
    *,
    draft_id: int | None = None,
    copied_from_id: int | None = None,
    heir_of_id: int | None = None,
    token: UUID | None = None,
    follows: UUID | None = None,
) -> int:
    """Saves a build as a new draft, or over the one named, and returns the draft's id.

    One `token` with one build makes one draft, however often it is sent. `follows` is the draft's `form_token` when
    this change to it began, so that no save undoes another.
    """
    check_for_saving(build, motto, twist=OPEN)
    Player.objects.lock_for_update(player.pk)
    own = Gladiator.objects.filter(owner=player)
    fields = Gladiator.fields_for(build) | {"motto": motto}
    contents = [build.to_data(), motto]
    if fields["look"]:
        contents.append(fields["look"])
    fields["form_token"] = mark = form_mark(token, *contents)
    draft_id = own.filter(form_token=mark).values_list("pk", flat=True).first() or draft_id
    if draft_id:
        draft = own.filter(pk=draft_id, stage=Stage.DRAFT).first()
        if draft is None:
            raise DraftChanged(_("That draft has been entered or deleted."))
        if (draft.build, draft.motto, draft.build.look.picks) != (build, motto, build.look.picks):
            if draft.form_token != follows:
                raise DraftChanged(_("That draft has been saved again since you opened it."))
            if not own.filter(pk=draft_id, stage=Stage.DRAFT).update(**fields):
                raise DraftChanged(_("That draft has been entered or deleted."))
        return draft_id
    if own.filter(stage=Stage.DRAFT).count() >= MOST_DRAFTS:
        message = _("You have %(most)s drafts, the most a player may keep. Delete one, then save again.")
        raise CannotSave(message % {"most": MOST_DRAFTS})
    original = Gladiator.objects.visible_to(player.pk).filter(pk=copied_from_id or 0).first()
    if original and not original.is_entered and original.copied_from and original.copied_from.owner != player:
        original = original.copied_from  # A copy of a draft credits the gladiator that the draft was copied from.
    forebear = own.entered().filter(pk=heir_of_id).first() if heir_of_id else None
    return Gladiator.objects.create(owner=player, copied_from=original, heir_of=forebear, **fields).pk


def save_draft(player: Player, sheet: "Sheet") -> int:
    """Saves the builder's form, which must have no errors."""
    return save_build(
        player,
        sheet.review.build,
        sheet.motto,
        draft_id=sheet.draft_id,
        copied_from_id=sheet.copied_from_id,
        heir_of_id=sheet.heir_of_id,
        token=sheet.token,
        follows=sheet.follows,
    )


def hand_back(player_id: int, build: Build) -> Gladiator | None:
    """Makes a draft of a build that was taken out of a contest. Such drafts may reach twice the usual limit."""
    drafts = Gladiator.objects.filter(owner=player_id, stage=Stage.DRAFT)
    if same := drafts.filter(**Gladiator.fields_for(build)).first():
        return same
    if drafts.count() >= 2 * MOST_DRAFTS:
        return None
    return Gladiator.objects.create(owner_id=player_id, **Gladiator.fields_for(build))


def form_mark(token: UUID | None, *contents: object) -> UUID:
    """Tells a form that is sent twice from one that, after Back, comes again with its old token and other contents."""
    return uuid5(token or uuid4(), json.dumps(contents))


def check_for_saving(build: Build, motto: str = "", *, twist: Twist) -> None:
    try:
        validate(build.to_data(), to_save=True, twist=twist)
    except InvalidBuild as error:
        raise CannotSave(str(error)) from None
    if fault := motto_fault(motto):
        raise CannotSave(fault[1])
    if has_blocked_words(build, motto, WordFilter()):
        raise CannotSave(str(REFUSAL))
