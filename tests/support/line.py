"""A TCP relay on loopback that can delay, hold back or cut what passes through it."""

import asyncio
import threading
import time
from contextlib import suppress


class Line:
    delay_s = 0  # each way
    holding = False  # the server's answers

    def __init__(self, port):
        self._target, self._is_cut, self._writers = port, False, set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def cut(self):
        """Drop every connection and all that is in flight, and refuse new ones."""
        self._is_cut = True
        self._run(self._drop())
        self.holding = False

    def mend(self):
        self._is_cut = False

    def close(self):
        self.cut()
        self._loop.call_soon_threadsafe(self._server.close)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _drop(self):
        for writer in list(self._writers):
            writer.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _relay(self, from_client, to_client):
        if self._is_cut:
            to_client.transport.abort()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers |= {to_client, to_server}
        if self._is_cut:
            to_client.transport.abort()
        await asyncio.gather(
            self._carry(from_client, to_server, lambda: False),
            self._carry(from_server, to_client, lambda: self.holding),
        )
        self._writers -= {to_client, to_server}

    async def _carry(self, reader, writer, is_held):
        queue = asyncio.Queue()

        async def read():
            with suppress(OSError):
                while data := await reader.read(65536):
                    queue.put_nowait((time.monotonic() + self.delay_s, data))
            queue.put_nowait(None)

        reading = asyncio.create_task(read())
        while item := await queue.get():
            await asyncio.sleep(item[0] - time.monotonic())
            while is_held() and not writer.is_closing():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            if not writer.is_closing():
                writer.write(item[1])
        writer.close()
        await reading
