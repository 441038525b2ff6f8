from allauth.account.adapter import DefaultAccountAdapter

from arena_site.accounts.models import Player, name_key


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": "That name is taken. Names that differ only in capitals count as the same.",
        "username_blacklisted": "That name is reserved. Choose another.",
        "username_password_mismatch": "That name and password do not match.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if not shallow and Player.objects.filter(name_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        return username
