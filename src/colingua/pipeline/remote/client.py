"""Send jobs to the scheduler, and fetch what the workers made of them.

Each stage is a process of its own. The scheduler holds a job as a published data set, which outlives it.
"""

import logging
import os
import socket
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import dask
from distributed import Client, Future, KilledWorker
from distributed.comm import CommClosedError
from tqdm import tqdm

from colingua.errors import InputError
from colingua.pipeline.remote import inbox
from colingua.pipeline.remote.job import Job, Outcome
from colingua.pipeline.remote.sharing import ADDRESS, KEPT_SECONDS
from colingua.pipeline.remote.worker import PROGRESS, SCRATCH, work

_MARK = "colingua"


class _Ticket(NamedTuple):
    """The name of a job's data set."""

    mark: str
    checkout: str
    job: str
    digest: str
    sent: int


class _Sent(NamedTuple):
    job: Job
    ticket: _Ticket
    future: Future


@contextmanager
def connected() -> Iterator[Scheduler]:
    address = os.environ[ADDRESS]
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # tracebacks of a lost connection
    # The inputs are in the task on purpose: the scheduler can then repeat it, whichever workers die.
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        try:
            client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{ADDRESS}: no scheduler answers at {address} ({error}).") from error
        with client:
            try:
                yield Scheduler(client)
            except Exception as error:
                if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
                    raise
                raise InputError(f"lost the scheduler at {address}. Run again once it is back.") from error


class Scheduler:
    def __init__(self, client: Client) -> None:
        self._client, self._checkout = client, f"{socket.gethostname()}:{Path.cwd()}"
        self._lines: dict[Any, str] = {}  # the latest of each task's log
        client.subscribe_topic(PROGRESS, lambda event: self._lines.update([event[1]]))

    def capacity(self) -> int:
        return sum(self._client.nthreads().values())

    def finish(self, job: Job, siblings: list[Job]) -> None:
        """Until `job` is in the inbox. Its siblings go there too as they finish, or else keep running."""
        wanted = [one for one in (job, *siblings) if not inbox.has(one)]
        earlier = self._sent_earlier(wanted)
        failed: dict[str, Outcome] = {}
        if job.name in earlier:
            with suppress(TimeoutError):
                earlier[job.name].future.exception(timeout=2)  # until its state has come
            self._collect(earlier, failed)
            if job.name in failed:  # before this run, so the cause may have been mended since
                for name in failed:
                    self._client.unpublish_dataset(tuple(earlier.pop(name).ticket))
                failed.clear()
        sent = {
            one.name: earlier.get(one.name) or self._send(one, priority=int(one is job))
            for one in wanted
            if not inbox.has(one)
        }
        total, layout = 1 + len(siblings), "{n_fmt}/{total_fmt} jobs done [{elapsed}]{postfix}"
        with tqdm(total=total, bar_format=layout, delay=1, mininterval=2, miniters=0) as bar:
            while not inbox.has(job):
                time.sleep(0.2)
                self._collect(sent, failed)
                if outcome := failed.get(job.name):
                    if outcome.files:
                        inbox.unpack(outcome.files, [])
                    raise InputError(outcome.error.replace(SCRATCH, str(Path.cwd())))
                if own := sent.get(job.name):
                    bar.set_postfix_str(self._line(own), refresh=False)
                bar.update(total - len(sent) - bar.n)

    def _line(self, sent: _Sent) -> str:
        if line := self._lines.get(sent.future.key):
            return line
        return f"{sent.job.name}: waiting for {'its result' if self.capacity() else 'a worker to join'}"

    def _sent_earlier(self, jobs: list[Job]) -> dict[str, _Sent]:
        """Jobs whose inputs have since changed are withdrawn, as is anyone's that is long forgotten."""
        by_name, found = {job.name: job for job in jobs}, {}
        for name in self._client.list_datasets():
            if isinstance(name, str) or name[:1] != (_MARK,):
                continue
            ticket = _Ticket(*name)
            job = by_name.get(ticket.job) if ticket.checkout == self._checkout else None
            if (
                job
                and job.digest == ticket.digest
                and (future := self._client.get_dataset(name, default=None))
            ):
                found[job.name] = _Sent(job, ticket, future)
            elif job or ticket.sent < time.time() - KEPT_SECONDS:
                self._client.unpublish_dataset(name)
        return found

    def _send(self, job: Job, priority: int) -> _Sent:
        key = f"{job.arguments[0]}-{uuid.uuid4().hex}"
        future = self._client.submit(work, job.parcel(), key=key, priority=priority)
        ticket = _Ticket(_MARK, self._checkout, job.name, job.digest, int(time.time()))
        self._client.publish_dataset(future, name=tuple(ticket))
        return _Sent(job, ticket, future)

    def _collect(self, sent: dict[str, _Sent], failed: dict[str, Outcome]) -> None:
        """A failure stays with the scheduler, or each later stage would send that job again."""
        for name, (job, ticket, future) in list(sent.items()):
            if name in failed or not future.done():
                continue
            outcome = _outcome(job, future)
            if outcome.error:
                failed[name] = outcome
            else:
                inbox.put(job, outcome.files)
                self._client.unpublish_dataset(tuple(ticket))
                future.release()
                del sent[name]


def _outcome(job: Job, future: Future) -> Outcome:
    error = future.exception() if future.status == "error" else None
    if isinstance(error, KilledWorker):
        return Outcome(b"", f"{job.name}: {error.allowed_failures + 1} workers died while they held it.")
    return Outcome(b"", f"{job.name} failed on a worker: {error!r}") if error else future.result()
