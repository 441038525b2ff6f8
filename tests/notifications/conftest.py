from tests.contests.conftest import clock

__all__ = ["clock"]
