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


@pytest.mark.parametrize("password", ["2024/Spring", "2024?Spring", "2024#Spring", "Spring/2024", "Sp[ri]ng"])
@pytest.mark.parametrize("scheme", ["smtp", "redis", "postgres"])
def test_a_password_that_cuts_its_address_short_is_refused_with_the_way_to_write_it(monkeypatch, scheme, password):
    monkeypatch.setenv("EMAIL_URL", f"{scheme}://me:{password}@host.invalid")
    with pytest.raises(environment.BadSetting, match="write / as %2F") as refusal:
        environment.url("EMAIL_URL", (scheme,), "an example")
    assert "2024" not in str(refusal.value)


@pytest.mark.parametrize("rest", ["me@work:2024%2FSpring@host.invalid/arena", "host.invalid/arena?user=me@work"])
def test_an_at_sign_with_one_reading_is_taken(monkeypatch, rest):
    monkeypatch.setenv("DATABASE_URL", f"postgres://{rest}")
    assert environment.url("DATABASE_URL", ("postgres",), "").hostname == "host.invalid"


def test_the_secret_key_is_made_once_and_kept_private(tmp_path_factory):
    folder, other = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("other")
    assert environment.secret_key(folder) == environment.secret_key(folder) != environment.secret_key(other)
    assert (folder / "secret_key").stat().st_mode & 0o777 == 0o600
