import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from arena_site.api import urls
from arena_site.common import throttle
from combat.models import Battle, Record
from combat.rules.engine import fight
from gladiators.models import Gladiator
from tests import examples, site
from tests.snapshots import played_once
from titles.models import Reign


@played_once
def seven_hours():
    site.enter(site.draft(site.player("Livia"), name='=<b>"Dame"</b>'))
    site.play(7)


@pytest.fixture
def gladiator(db):
    seven_hours()
    return Gladiator.objects.get(owner__username="Livia")


def everything(client, path):
    items, cursor = [], None
    while True:
        answer = client.get(f"/api/v1/{path}", {"limit": 7} | ({"cursor": cursor} if cursor else {})).json()
        items += answer["items"]
        if not (cursor := answer["next"]):
            return items


def odds(client, body):
    return client.post("/api/v1/odds", body, content_type="application/json")


def test_cursors_walk_each_list_once(client, gladiator):
    draft = site.draft(gladiator.owner)
    assert [each["id"] for each in everything(client, "gladiators")] == sorted(
        Record.objects.values_list("pk", flat=True)
    )
    assert [each["id"] for each in everything(client, "battles")] == [
        each.pk for each in Battle.objects.order_by("-pk")
    ]
    assert [each["number"] for each in everything(client, "hours")] == [7, 6, 5, 4, 3, 2, 1]
    assert [each["rank"] for each in everything(client, "scoreboards/overall")] == [
        *range(1, Record.objects.count() + 1)
    ]
    assert len(everything(client, f"gladiators/{gladiator.pk}/battles")) == gladiator.appearances.count()
    assert (
        len(everything(client, "titles/villanova/reigns")) == Reign.objects.filter(weight_class="villanova").count() > 0
    )
    assert client.get(f"/api/v1/gladiators/{draft.pk}").status_code == 404


def test_a_battle_can_be_fought_again_from_the_api_alone(client, gladiator):
    told = client.get(f"/api/v1/battles/{client.get('/api/v1/hours/7').json()['battles'][0]['id']}").json()
    builds = [
        gladiator.build.from_data(client.get(f"/api/v1/gladiators/{told[side]}").json()["build"])
        for side in ("first", "second")
    ]
    assert (
        told["events"]
        == fight(*builds, told["seed"], tuple(told["luck"]), bout=told["championship_rounds"]).to_data()["events"]
    )
    own = client.get(f"/api/v1/gladiators/{gladiator.pk}").json()
    assert own["build"]["name"] == '=<b>"Dame"</b>'
    assert own["player"] == "Livia"
    assert [title["class"] for title in client.get("/api/v1/titles").json()][::4] == ["mars", "villanova"]


def test_an_etag_holds_until_the_answer_changes(client, gladiator):
    headers = {"If-None-Match": client.get("/api/v1/hours")["ETag"]}
    assert client.get("/api/v1/hours", headers=headers).status_code == 304
    site.play()
    assert client.get("/api/v1/hours", headers=headers).status_code == 200


def test_odds_for_two_posted_builds(client):
    case = examples.rows("odds")[1]
    body = {side: examples.build_data(case[side]) for side in ("first", "second")} | {"luck": case["luck"]}
    answer = odds(client, body).json()
    assert {key: answer[key] for key in case["odds"]} == pytest.approx(case["odds"], abs=1e-9)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"first": examples.build_data() | {"health": 127}, "second": {}}, "first build: This build costs 721"),
        ({"first": examples.build_data(), "second": {"helth": 1}}, '"health"'),
        ({"first": {}, "second": {}, "luck": [16, 0]}, "15"),
        ('{"first": {"health": 1, "health": 2}}', '"health" is repeated'),
        ("[" * 50_000, "Cannot parse"),
        ('{"first": {"name": "\\ud800"}, "second": 1}', "UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_odds_requests_name_the_cause(client, body, cause):
    answer = odds(client, body)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]


def test_requests_are_limited_whatever_the_forwarding_header_says(client, db, monkeypatch, time_machine):
    time_machine.move_to(0, tick=False)
    monkeypatch.setattr(urls, "REQUESTS_A_MINUTE", 2)
    answers = [client.get("/api/v1/hours", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[-1]["Retry-After"] == "60"


def test_the_docs_load_nothing_from_another_host(client):
    page = client.get("/api/v1/", follow=True).text
    assert "swagger-ui" in page
    assert "//" not in page


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(transactional_db, live_server, monkeypatch):
    monkeypatch.setattr(urls, "REQUESTS_A_MINUTE", 10**9)
    monkeypatch.setattr(throttle, "WORK_ALLOWED_MS", 10**9)
    site.play(7)
    schema = schemathesis.openapi.from_url(f"{live_server.url}/api/v1/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) == 17

    @settings(max_examples=20)
    @given(data=st.data())
    def fuzz(operation, mode, data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        case.call_and_validate(checks=[not_a_server_error, response_schema_conformance])

    for operation in operations:
        fuzz(operation, schemathesis.GenerationMode.POSITIVE)
        if operation.path != "/api/v1/titles":  # it takes nothing that could be made invalid
            fuzz(operation, schemathesis.GenerationMode.NEGATIVE)


def test_any_site_may_read_it_and_nothing_else(client, db):
    origin = {"Origin": "https://fans.example"}
    for path in "hours", "hours/9", "nothing":
        assert client.get(f"/api/v1/{path}", headers=origin)["Access-Control-Allow-Origin"] == "*"
    asking = origin | {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    assert "content-type" in client.options("/api/v1/odds", headers=asking)["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Origin" not in client.get("/rules/", headers=origin)


def test_its_own_example_is_answered(db, client):
    (example,) = client.get("/api/v1/openapi.json").json()["components"]["schemas"]["Pairing"]["examples"]
    assert 0 < odds(client, example).json()["first"] < 1


def test_head_is_answered_and_a_wrong_method_is_explained(client, db):
    head = client.head("/api/v1/hours")
    assert head.status_code == 200
    assert head.content == b""
    assert head["ETag"] == client.get("/api/v1/hours")["ETag"]
    for refusal, allowed in (client.get("/api/v1/odds"), "POST"), (client.delete("/api/v1/hours"), "GET, HEAD"):
        assert refusal.status_code == 405
        assert refusal["Allow"] == allowed
        assert refusal.json() == {"detail": f"This address takes only {allowed}."}
