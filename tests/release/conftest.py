from tests.services.conftest import open_arena, postgres, redis, stack, template

__all__ = ["open_arena", "postgres", "redis", "stack", "template"]
