"""Saving drafts."""

from django.db import transaction
from django.db.models import Q

from arena_site.accounts.models import Player
from gladiators.models import Gladiator, Stage
from gladiators.sheet import Sheet

MOST_DRAFTS = 100


class CannotSave(Exception):
    pass


@transaction.atomic
def save_draft(player: Player, sheet: Sheet) -> int:
    """For a sheet with no errors. The same form sent twice saves one draft, and no form undoes another's save."""
    Player.objects.take_turn(player.pk)
    own = Gladiator.objects.filter(owner=player)
    fields = Gladiator.fields_for(sheet.review.build) | {"motto": sheet.motto, "form_token": sheet.token}
    draft_id = own.filter(form_token=sheet.token).values_list("pk", flat=True).first() or sheet.draft_id
    if draft_id:
        draft = own.filter(pk=draft_id, stage=Stage.DRAFT)
        if not draft.filter(Q(form_token=sheet.token) | Q(form_token=sheet.follows)).update(**fields):
            fate = "saved from another page since you opened it" if draft.exists() else "entered or deleted"
            raise CannotSave(f"That draft has been {fate}. Save again to keep this build as a new draft.")
        return draft_id
    if own.filter(stage=Stage.DRAFT).count() >= MOST_DRAFTS:
        raise CannotSave(f"You have {MOST_DRAFTS} drafts, the most a player may keep. Delete one, then save again.")
    original = Gladiator.objects.visible_to(player.pk).filter(pk=sheet.copied_from_id or 0).first()
    return Gladiator.objects.create(owner=player, copied_from=original, **fields).pk
