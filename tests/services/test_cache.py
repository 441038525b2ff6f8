import pytest
from redis import Redis

from arena_site import environment
from arena_site.serving import redis_cache as backend

pytestmark = pytest.mark.services


@pytest.fixture
def cache(redis, monkeypatch):
    monkeypatch.setenv("REDIS_URL", redis.url)
    monkeypatch.setattr(backend, "_retry_at", {})
    params = environment.cache("test", 100)
    made = backend.ForgivingRedisCache(params["LOCATION"], params)
    made.memory.clear()
    return made


def test_values_are_kept_in_redis_and_clearing_them_spares_the_broker(cache, redis):
    with Redis.from_url(redis.url) as client:
        client.rpush("celery", "tick")
        cache.set("hits", 1)
        assert client.get("arena:test:1:hits") == b"1"
        cache.clear()
        assert client.keys() == [b"celery"]


@pytest.mark.parametrize(("leave", "come_back"), [("stop", "start"), ("freeze", "thaw")])
def test_the_cache_is_in_memory_while_redis_is_away(cache, redis, monkeypatch, caplog, leave, come_back):
    monkeypatch.setattr(backend, "RETRY_SECONDS", 1000)
    cache.set("before", 1)
    getattr(redis, leave)()
    assert cache.get("before") is None
    assert cache.add("hits", 1)
    assert not cache.add("hits", 1)
    assert cache.incr("hits") == 2
    cache.set_many({"a": 1, "b": 2})
    cache.delete_many(["a"])
    assert (cache.get_many(["a", "b"]), cache.touch("b"), "b" in cache, cache.delete("b")) == ({"b": 2}, *[True] * 3)

    getattr(redis, come_back)()
    assert cache.get("hits") == 2  # Redis is not asked on every call, or each would wait for a frozen one
    backend._retry_at[cache.server] = 0
    assert cache.get("hits") is None
    assert [message[:15] for message in caplog.messages] == ["Redis cannot be", "Redis is back."]
