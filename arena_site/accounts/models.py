import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse

validate_name = RegexValidator(
    r"\A\w[\w.-]{0,29}\Z",
    "Use up to 30 letters, digits, dots, hyphens or underscores, and start with a letter or digit.",
)


def name_key(name: str) -> str:
    """One spelling for all letter cases. SQLite's own comparison ignores case in ASCII alone."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def take_turn(self, player_id: int) -> None:
        """Waits out the player's other transactions, or several requests could each see the last free place."""
        self.select_for_update(no_key=True).get(pk=player_id)


class Player(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField("name", max_length=30, unique=True, validators=[validate_name])
    name_key = models.CharField(max_length=600, unique=True, editable=False)
    has_left = models.BooleanField(default=False, editable=False)
    # How far the player has read their gladiators' story.
    seen_battle = models.BigIntegerField(default=0, editable=False)
    seen_milestone = models.BigIntegerField(default=0, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class BlockedWord(models.Model):
    word = models.CharField(max_length=40, unique=True)
    anywhere = models.BooleanField(default=False, help_text="Block it inside longer words too.")

    def __str__(self) -> str:
        return self.word
