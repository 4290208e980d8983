"""Windows' completion ports, imitated well enough to run asyncio's own Proactor loop anywhere."""

import asyncio
import select
from asyncio.proactor_events import BaseProactorEventLoop


class Proactor:
    """A stand-in for `IocpProactor`. Each of `failures` makes one accept drop its client."""

    def __init__(self, failures):
        self._failures, self._waiting = failures, {}

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        def finish():
            connection, address = listener.accept()
            if self._failures:
                connection.close()
                raise self._failures.pop()
            return connection, address

        # Like the real `IocpProactor.accept`, start a task that awaits the future. Nobody reads
        # that task's exception, so asyncio reports it when the task is freed.
        async def watch():
            await future

        future = self._when_readable(listener, finish)
        self._watching = self._loop.create_task(watch())
        return future

    def recv(self, connection, size):
        return self._when_readable(connection, lambda: connection.recv(size))

    def recv_into(self, connection, buffer):
        return self._when_readable(connection, lambda: connection.recv_into(buffer))

    def send(self, connection, data):
        (future := self._loop.create_future()).set_result(connection.send(data))
        return future

    def select(self, timeout):
        self._waiting = {end: job for end, job in self._waiting.items() if not job[0].done()}
        for end in select.select(self._waiting, [], [], timeout)[0]:
            future, finish = self._waiting.pop(end)
            try:
                future.set_result(finish())
            except OSError as error:
                future.set_exception(error)
        return []

    def _when_readable(self, end, finish):
        self._waiting[end] = (future := self._loop.create_future()), finish
        return future

    def _stop_serving(self, listener):
        self._waiting.pop(listener, None)

    def close(self):
        self._waiting.clear()


class ProactorLoop(BaseProactorEventLoop):
    def __init__(self, proactor):
        super().__init__(proactor)
        self._loop_self_reading()


def imitate(monkeypatch, failures):
    monkeypatch.setattr(asyncio, "IocpProactor", lambda: Proactor(failures), raising=False)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", ProactorLoop, raising=False)
