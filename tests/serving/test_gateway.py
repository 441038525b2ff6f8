import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from arena_site.common.throttle import THREADS_PER_IP
from arena_site.serving.asgi_adapter import MOST_REQUESTS_PER_IP, Threads


def test_an_address_has_a_share_of_the_threads_and_a_bounded_queue_and_holds_up_nobody_else():
    inside, may_leave = [], threading.Event()

    def site(environ, start):
        if environ["REMOTE_ADDR"] == "192.0.2.1":
            inside.append(threading.get_ident())
            assert may_leave.wait(60)
        start("200 OK", [])
        return (part for part in [b"done"])

    async def rush():
        threads = Threads()
        hogs = [asyncio.create_task(threads.answer(site, {"REMOTE_ADDR": "192.0.2.1"})) for _ in range(300)]
        while len(inside) < THREADS_PER_IP:
            await asyncio.sleep(0.01)
        assert await threads.answer(site, {"REMOTE_ADDR": "192.0.2.2"}) == (200, [], b"done")
        assert len(inside) == THREADS_PER_IP
        may_leave.set()
        statuses = [status for status, *_ in await asyncio.gather(*hogs)]
        return statuses, (await threads.answer(site, {"REMOTE_ADDR": "192.0.2.1"}))[0]

    with ThreadPoolExecutor(1) as own_loop:  # Playwright may have one running in this thread
        statuses, afterwards = own_loop.submit(asyncio.run, rush()).result()
    assert statuses == [200] * MOST_REQUESTS_PER_IP + [429] * (300 - MOST_REQUESTS_PER_IP)
    assert afterwards == 200
