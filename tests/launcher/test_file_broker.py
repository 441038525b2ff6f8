from concurrent.futures import ThreadPoolExecutor
from threading import Event

from kombu import Connection

from arena_site.environment import broker
from arena_site.launcher import file_broker


def connect(folder):
    url, transport, options = broker(folder)
    return Connection(url, transport=transport, transport_options=options)


def test_a_message_cannot_be_seen_before_it_is_written(tmp_path, monkeypatch):
    real, seen = file_broker.dumps, []
    with connect(tmp_path) as connection:
        channel = connection.channel()
        monkeypatch.setattr(file_broker, "dumps", lambda data: seen.append(channel._size("ticks")) or real(data))
        channel.basic_publish(channel.prepare_message("tick"), "", "ticks")
        assert seen == [0]
        assert channel._size("ticks") == 1


def test_readers_racing_a_writer_get_every_message_whole_and_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written = Event()

    def read():
        bodies = []
        with connect(tmp_path) as connection:
            channel = connection.channel()
            while not written.is_set() or channel._size("ticks"):
                if message := channel.basic_get("ticks", no_ack=True):
                    bodies.append(int(message.body))
        return bodies

    with ThreadPoolExecutor() as pool, connect(tmp_path) as connection:
        readers, channel = [pool.submit(read) for _ in range(3)], connection.channel()
        try:
            for number in range(1000):
                channel.basic_publish(channel.prepare_message(str(number)), "", "ticks")
        finally:
            written.set()
    assert sorted(body for reader in readers for body in reader.result()) == list(range(1000))
    assert [path.name for path in tmp_path.rglob("*")] == ["queue"]


def test_a_message_left_empty_by_a_power_cut_is_dropped(tmp_path):
    with connect(tmp_path) as connection:
        channel = connection.channel()
        (tmp_path / "queue" / "0_lost.ticks.msg").touch()
        channel.basic_publish(channel.prepare_message("7"), "", "ticks")
        assert int(channel.basic_get("ticks", no_ack=True).body) == 7
        assert channel._size("ticks") == 0
