"""A Redis cache that carries on in memory while Redis is away, so that pages and sign-in limits keep working."""

import logging
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

PATIENCE_SECONDS = 0.5
RETRY_SECONDS = 5.0

Method = TypeVar("Method", bound=Callable[..., Any])

logger = logging.getLogger(__name__)

# By server. Django gives each thread its own cache objects, and one thread's wait should spare the others.
_retry_at: dict[str, float] = {}


def _forgiving(method: Method) -> Method:
    @wraps(method)
    def call(cache: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        was_away = cache.server in _retry_at
        if time.monotonic() >= _retry_at.get(cache.server, 0):
            if was_away:
                _retry_at[cache.server] = time.monotonic() + RETRY_SECONDS
            try:
                result = method(cache, *args, **kwargs)
            except RedisError as error:
                _retry_at[cache.server] = time.monotonic() + RETRY_SECONDS
                if not was_away:
                    logger.warning("Redis cannot be used, so the cache is in memory for now: %s", error)
            else:
                if was_away and _retry_at.pop(cache.server, None) is not None:
                    logger.info("Redis is back.")
                return result
        return getattr(cache.memory, method.__name__)(*args, **kwargs)

    return cast(Method, call)


class ForgivingRedisCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        timeouts = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
        super().__init__([server], params | {"OPTIONS": timeouts | {"retry": Retry(NoBackoff(), 0)}})
        self.server = server
        self.memory = LocMemCache(f"{self.key_prefix} without Redis", params)

    add = _forgiving(RedisCache.add)
    get = _forgiving(RedisCache.get)
    set = _forgiving(RedisCache.set)
    touch = _forgiving(RedisCache.touch)
    delete = _forgiving(RedisCache.delete)
    has_key = _forgiving(RedisCache.has_key)
    incr = _forgiving(RedisCache.incr)
    get_many = _forgiving(RedisCache.get_many)
    set_many = _forgiving(RedisCache.set_many)
    delete_many = _forgiving(RedisCache.delete_many)

    @_forgiving
    def clear(self) -> None:
        """Django's own would empty the whole Redis database, which the broker shares."""
        self.memory.clear()
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*", count=1000):
            client.delete(key)
