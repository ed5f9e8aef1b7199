"""A slow line between a browser and a server, both on this machine's loopback."""

import asyncio
import threading
from contextlib import contextmanager, suppress

LOOPBACK = "127.0.0.1"


class Direction:
    """One way along the line. Every connection shares its bandwidth."""

    def __init__(self, delay, bits_per_second):
        self.delay, self.bits_per_second, self.free_at = delay, bits_per_second, 0

    async def carry(self, reader, writer):
        loop, on_the_way = asyncio.get_running_loop(), asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - loop.time())
                if not data:
                    return writer.close()
                writer.write(data)

        delivery, data = asyncio.create_task(deliver()), True
        while data:
            data = b""
            with suppress(ConnectionError):
                data = await reader.read(16_384)
            self.free_at = max(self.free_at, loop.time()) + 8 * len(data) / self.bits_per_second
            on_the_way.put_nowait((self.free_at + self.delay, data))
        await delivery


@contextmanager
def slow_line(port, round_trip=0.15, bits_per_second=10e6):
    """Gives a port that leads to `port`."""
    up, down = (Direction(round_trip / 2, bits_per_second) for _ in range(2))

    async def connect(from_browser, to_browser):
        with suppress(ConnectionError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(LOOPBACK, port)
            await asyncio.gather(
                up.carry(from_browser, to_server), down.carry(from_server, to_browser)
            )

    async def listen():
        server = await asyncio.start_server(connect, LOOPBACK, 0)
        ports.append(server.sockets[0].getsockname()[1])
        ready.set()
        await asyncio.to_thread(finished.wait)
        server.close()

    ports, ready, finished = [], threading.Event(), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[listen()], daemon=True)
    thread.start()
    try:
        assert ready.wait(60)
        yield ports[0]
    finally:
        finished.set()
        thread.join(60)
