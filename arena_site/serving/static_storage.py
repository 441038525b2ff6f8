"""The storage for static files."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes and compresses files once they are collected, as `serve` does. Until then they go by their plain names."""

    # Django's own patterns for modules would take the imports in htmx's comments for missing files.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r'(?P<matched>from "(?P<url>\./.*?)")', 'from "%(url)s"'),)),
    )

    def stored_name(self, name: str) -> str:
        return str(self.hashed_files.get(self.hash_key(name), name))
