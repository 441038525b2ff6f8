"""The site on a phone's home screen: installing it, being offline, and push messages."""

import json
from unittest.mock import patch

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from arena_site.news.models import Device, GoneEndpoint
from arena_site.notifications.push import signing
from tests import site
from tests.browser.test_every_page import PHONE as LOOKS
from tests.browser.test_every_page import faults_of
from tests.browser.test_mishaps import PHONE, button
from tests.notifications.push_service import PushService
from tests.services.programs import find_chromium

IS_IN_CONTROL = "() => navigator.serviceWorker.controller?.state === 'activated'"
HAS_CAUGHT_UP = "() => sessionStorage.push"
KEPT = """async () => {
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map((request) => new URL(request.url).pathname);
}"""
# A real subscription would go to the browser's maker.
OWN_PUSH_SERVICE = """
const { endpoint: first, ...keys } = SUBSCRIPTION;
const endpoint = () => first + (localStorage.renewals ?? "");
const current = () => localStorage.key_in_use && {
    endpoint: endpoint(),
    options: { applicationServerKey: Uint8Array.from(localStorage.key_in_use.split(",")).buffer },
    toJSON: () => ({ endpoint: endpoint(), keys }),
    unsubscribe: async () => {
        delete localStorage.key_in_use;
        localStorage.renewals = `${localStorage.renewals ?? ""}x`;
    },
};
PushManager.prototype.getSubscription = async () => current() || null;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (current() && localStorage.key_in_use !== String(applicationServerKey)) throw new Error("another key");
    localStorage.key_in_use = applicationServerKey;
    return current();
};
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
Notification.requestPermission = async () => (localStorage.permission = "granted");
"""
AS_AN_IPHONES_TAB = "delete window.PushManager; navigator.standalone = false"


@pytest.fixture
def phone(tab, settings, tmp_path):
    with PushService(tmp_path) as push:
        settings.ARENA_PUSH_HOSTS, settings.ARENA_DATA_DIR = [push.host], tmp_path
        page = tab(
            site.player("Ann"), expecting_errors=True, service_workers="allow", timezone_id="Asia/Tokyo", **PHONE
        )
        page.add_init_script(OWN_PUSH_SERVICE.replace("SUBSCRIPTION", json.dumps(push.subscription())))
        yield page


def enter_a_gladiator(page):
    page.goto("/build/")
    page.get_by_label("Gladiator name").fill("Pocket Rocket")
    button(page, "Save draft").tap()
    expect(button(page, "Enter the arena")).to_be_visible()
    expect(page.locator("#push-offer")).to_have_count(0)
    page.wait_for_timeout(500)  # or the tap could be taken for the second of two
    button(page, "Enter the arena").tap()
    expect(page.locator("main")).to_contain_text("It enters the arena at the next hour.")


def test_offline_there_is_one_page_and_nothing_private_is_kept(tab):
    page = tab(site.player("Ann"), expecting_errors=True, service_workers="allow", **PHONE)
    page.goto("/")
    page.wait_for_function(IS_IN_CONTROL)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    icons = [each["src"] for each in json.loads(manifest["data"])["icons"]]
    icons += [page.locator("[rel=apple-touch-icon]").get_attribute("href")]
    assert manifest["errors"] == []
    assert {page.request.get(each).headers["content-type"] for each in icons} == {"image/png"}
    page.goto("/accounts/")
    assert {each.rpartition(".")[2] for each in page.evaluate(KEPT)} == {"css", "woff2"}

    page.context.set_offline(True)
    for path in "/accounts/", "/titles/?x=1":
        page.goto(path)
        expect(page.locator("body")).to_contain_text("This device is offline")
        expect(page.get_by_text("signed in as")).to_have_count(0)
    assert page.locator("h1").evaluate("heading => getComputedStyle(heading).fontFamily").startswith("Bangers")
    assert list(faults_of(page, LOOKS)) == []
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").tap()
    expect(page.get_by_role("navigation", name="Site")).to_be_visible()
    assert page.url.endswith("/titles/?x=1")


@pytest.fixture
def whole_browser(browser_type):
    """The headless shell shows no notifications."""
    if not (chromium := find_chromium(whole=True)):
        pytest.skip("this test needs the whole Chromium on PATH")
    with browser_type.launch(executable_path=chromium, args=["--disable-gpu"]) as browser:
        yield browser


def test_the_service_worker_shows_a_pushed_message_and_opens_its_page(whole_browser, transactional_db, live_server):
    page = whole_browser.new_context(base_url=live_server.url, permissions=["notifications"]).new_page()
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    page.goto("/")
    page.wait_for_function(IS_IN_CONTROL)
    message = json.dumps({"text": "<b>Bob</b> challenged you to a duel.", "address": "/duels/"})
    whom = {"origin": live_server.url, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", whom | {"data": message})
    (worker,) = page.context.service_workers
    shown = worker.evaluate("""async () => {
        let notification;
        for (const end = Date.now() + 40_000; !notification && Date.now() < end; ) {
            await new Promise((resolve) => setTimeout(resolve, 200));
            [notification] = await registration.getNotifications();
        }
        const opened = new Promise((resolve) => (clients.openWindow = resolve));
        dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
        return [notification.title, notification.body, await opened];
    }""")
    assert shown == ["The Arena", "<b>Bob</b> challenged you to a duel.", "/duels/"]


def test_push_is_offered_after_an_entry_and_outlives_a_lost_key_and_ends_on_signing_out(phone, settings):
    def visit_afresh():
        phone.wait_for_function(HAS_CAUGHT_UP)
        phone.evaluate("sessionStorage.clear()")
        phone.goto("/")
        phone.wait_for_function(HAS_CAUGHT_UP)

    enter_a_gladiator(phone)
    button(phone, "Notify me").tap()
    expect(phone.get_by_text("Notifications are on.")).to_be_visible()
    assert Device.objects.values_list("time_zone", "server_key").get() == ("Asia/Tokyo", signing.public_key())
    phone.reload()
    expect(phone.locator("#push-offer")).to_be_hidden()

    old_key = signing.public_key()
    (settings.ARENA_DATA_DIR / "push_key").write_text("A" * 42 + "E")
    visit_afresh()
    assert Device.objects.get().server_key == signing.public_key() != old_key

    phone.goto("/news/outside/")
    button(phone, "Turn them off").tap()
    expect(button(phone, "Turn notifications on")).to_be_visible()
    assert not Device.objects.exists()
    button(phone, "Turn notifications on").tap()
    expect(phone.get_by_text("They are on here.")).to_be_visible()
    phone.get_by_text("More", exact=True).tap()
    button(phone, "Sign out").tap()
    expect(phone.get_by_role("link", name="Sign in")).to_be_visible()
    assert not Device.objects.exists()


def test_an_iphone_is_told_of_the_home_screen_once_and_a_browser_that_cannot_is_offered_nothing(phone, tab):
    phone.add_init_script(AS_AN_IPHONES_TAB)
    enter_a_gladiator(phone)
    expect(phone.get_by_text("Add to Home Screen")).to_be_visible()
    expect(button(phone, "Notify me")).to_be_hidden()
    button(phone, "No thanks").tap()
    phone.reload()
    expect(phone.locator("#push-offer")).to_be_hidden()

    other = tab(site.player("Bob"), **PHONE)
    other.add_init_script("delete window.PushManager")
    enter_a_gladiator(other)
    other.wait_for_load_state()
    expect(other.locator("#push-offer")).to_be_hidden()
    other.goto("/news/outside/")
    expect(other.get_by_text("They need https")).to_be_visible()


def test_a_push_service_that_is_not_listed_is_said_to_be_so(phone, settings):
    settings.ARENA_PUSH_HOSTS = ["elsewhere.invalid"]
    phone.goto("/news/outside/")
    button(phone, "Turn notifications on").tap()
    expect(phone.locator("[data-push-trouble]")).to_contain_text("does not send to this browser's push service")
    expect(phone.get_by_text("They are on here.")).to_be_hidden()


def test_a_browser_that_holds_an_ended_subscription_gets_a_new_one(phone):
    phone.goto("/news/outside/")
    button(phone, "Turn notifications on").tap()
    expect(phone.get_by_text("They are on here.")).to_be_visible()
    ended = Device.objects.get()
    GoneEndpoint.objects.create(pk=GoneEndpoint.digest_of(ended.endpoint))
    ended.outlet.delete()
    phone.evaluate("sessionStorage.clear()")
    phone.goto("/")
    phone.wait_for_function(HAS_CAUGHT_UP)
    assert Device.objects.get().endpoint == f"{ended.endpoint}x"


def test_the_service_worker_tells_the_arena_of_a_changed_subscription(phone):
    phone.goto("/news/outside/")
    button(phone, "Turn notifications on").tap()
    expect(phone.get_by_text("They are on here.")).to_be_visible()
    old, (worker,) = Device.objects.get(), phone.context.service_workers
    worker.evaluate(
        """(subscription) => new Promise((waitUntil) => {
            PushManager.prototype.getSubscription = async () => null;
            PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
            dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
        })""",
        {"endpoint": f"{old.endpoint}-new", "keys": {"p256dh": old.p256dh, "auth": old.auth}},
    )
    assert Device.objects.get().endpoint == f"{old.endpoint}-new"


def test_behind_a_proxy_a_stopped_arena_shows_the_offline_page_and_the_manifest_is_asked_for_with_cookies(
    tab, live_server, monkeypatch
):
    def proxy(environ, start_response):
        if is_stopped:
            start_response("502 Bad Gateway", [("Content-Type", "text/html")])
            return [b"<h1>502 Bad Gateway</h1>"]
        cookies[environ["PATH_INFO"]] = environ.get("HTTP_COOKIE", "")
        return arena(environ, start_response)

    server, is_stopped, cookies = live_server.thread.httpd, False, {}
    arena = server.get_app()
    monkeypatch.setattr(server, "application", proxy)
    page = tab(site.player("Ann"), expecting_errors=True, service_workers="allow", **PHONE)
    page.goto("/")
    page.wait_for_function(IS_IN_CONTROL)
    page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert "sessionid" in cookies[reverse("manifest")]

    with patch("arena_site.serving.health._status", return_value="overdue"):
        assert page.goto("/healthz").json()["status"] == "overdue"  # the arena's own 503
    is_stopped = True
    page.goto("/stable/")
    expect(page.locator("body")).to_contain_text("the arena is down")
    assert page.locator("h1").evaluate("heading => getComputedStyle(heading).fontFamily").startswith("Bangers")
