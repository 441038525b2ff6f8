"""Saving drafts."""

from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q

from arena_site.accounts.models import Player
from gladiators.models import Gladiator, Stage
from gladiators.rules.build import Build

if TYPE_CHECKING:
    from gladiators.sheet import Sheet

MOST_DRAFTS = 100


class CannotSave(Exception):
    pass


@transaction.atomic
def save_build(
    player: Player,
    build: Build,
    motto: str = "",
    *,
    draft_id: int | None = None,
    copied_from_id: int | None = None,
    token: UUID | None = None,
    follows: UUID | None = None,
) -> int:
    """Saves a legal build as a new draft, or over the one named, and returns the draft's id.

    Two saves with one `token` make one draft. `follows` is the token that had last saved the draft when this change
    to it began, so that no save undoes another.
    """
    Player.objects.take_turn(player.pk)
    own, token = Gladiator.objects.filter(owner=player), token or uuid4()
    fields = Gladiator.fields_for(build) | {"motto": motto, "form_token": token}
    draft_id = own.filter(form_token=token).values_list("pk", flat=True).first() or draft_id
    if draft_id:
        draft = own.filter(pk=draft_id, stage=Stage.DRAFT)
        if not draft.filter(Q(form_token=token) | Q(form_token=follows)).update(**fields):
            fate = "saved from another page since you opened it" if draft.exists() else "entered or deleted"
            raise CannotSave(f"That draft has been {fate}. Save again to keep this build as a new draft.")
        return draft_id
    if own.filter(stage=Stage.DRAFT).count() >= MOST_DRAFTS:
        raise CannotSave(f"You have {MOST_DRAFTS} drafts, the most a player may keep. Delete one, then save again.")
    original = Gladiator.objects.visible_to(player.pk).filter(pk=copied_from_id or 0).first()
    return Gladiator.objects.create(owner=player, copied_from=original, **fields).pk


def save_draft(player: Player, sheet: "Sheet") -> int:
    """For the builder's form, once it has no errors."""
    return save_build(
        player,
        sheet.review.build,
        sheet.motto,
        draft_id=sheet.draft_id,
        copied_from_id=sheet.copied_from_id,
        token=sheet.token,
        follows=sheet.follows,
    )
