import pytest

from arena_site import environment


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@cache.invalid:port/0"),
        ("REDIS_URL", "redis://:hunter2@cache.invalid/arena"),
        ("DATABASE_URL", "mysql://ann:hunter2@db.invalid/arena"),
        ("DATABASE_URL", "postgres://ann:hunter2@db.invalid"),
    ],
)
def test_a_bad_address_gets_a_hint_that_keeps_its_password_secret(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(environment.BadSetting, match=f"{name} is not usable") as refusal:
        {"REDIS_URL": environment.broker, "DATABASE_URL": environment.database}[name](tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_redis_over_tls_has_its_certificate_checked(monkeypatch, tmp_path):
    monkeypatch.setenv("REDIS_URL", "rediss://cache.invalid/1")
    assert environment.broker(tmp_path)[0] == "rediss://cache.invalid/1?ssl_cert_reqs=required"


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path / "data")
    assert environment.secret_key(tmp_path / "data") == key != environment.secret_key(tmp_path / "other")
    assert (tmp_path / "data" / "secret_key").stat().st_mode & 0o777 == 0o600
