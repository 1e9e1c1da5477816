"""Optuna studies in PostgreSQL, each held by one run at a time."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import optuna
import psycopg
from optuna.exceptions import StorageInternalError
from optuna.storages import BaseStorage, RDBStorage
from sqlalchemy import StaticPool, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from colingua.errors import InputError
from colingua.pipeline.studies import SERVER, fail_running

_PREFIX = "colingua/"
_RUNNING = """
    SELECT DISTINCT study_name FROM studies JOIN trials USING (study_id)
    WHERE state = 'RUNNING' AND starts_with(study_name, %s)
"""


@contextmanager
def held(study: str) -> Iterator[tuple[BaseStorage, str]]:
    """The lock and the writes share one connection, so a run that has lost its lock can't write."""
    name = _PREFIX + study
    try:
        with psycopg.connect(**_connection_settings()) as connection:
            # The lock of a machine that lost power is then freed in minutes, not hours.
            _ask(connection, "SELECT set_config('tcp_keepalives_idle', %s, false)", "60")
            _lock(connection, "advisory_lock", _PREFIX)  # two runs that create the tables at once collide
            storage = RDBStorage(  # it never sees the password
                "postgresql+psycopg://", {"creator": lambda: connection, "poolclass": StaticPool}
            )
            _fail_killed_trials(connection, storage)
            _lock(connection, "advisory_unlock", _PREFIX)
            if not _lock(connection, "try_advisory_lock", name):
                print(f"Waiting for another run of the study {name}.", file=sys.stderr)
                _lock(connection, "advisory_lock", name)
            yield storage, name
    except (psycopg.Error, DBAPIError, StorageInternalError) as error:
        cause: BaseException = error
        while cause.__cause__ and not isinstance(cause, psycopg.Error):
            cause = cause.__cause__
        raise InputError(f"{SERVER}: " + str(cause).partition("\n")[0]) from None


def _connection_settings() -> dict[str, Any]:
    """No message repeats the address: in a malformed one, any part may be the password."""
    address = os.environ[SERVER]
    try:
        url = make_url(address)
    except ArgumentError, ValueError:
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres") or address.count("@") > 1:
        raise InputError(
            f"{SERVER} must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE. "
            "Write an @ in the password as %40."
        )
    return {
        "connect_timeout": 20,
        **url.translate_connect_args(username="user", database="dbname"),
        **url.query,
    }


def _fail_killed_trials(connection: psycopg.Connection, storage: BaseStorage) -> None:
    """In every study that no run holds, since nobody may ever resume it."""
    for name in _ask(connection, _RUNNING, _PREFIX):
        if _lock(connection, "try_advisory_lock", name):
            fail_running(optuna.load_study(study_name=name, storage=storage))
            _lock(connection, "advisory_unlock", name)


def _lock(connection: psycopg.Connection, action: str, name: str) -> bool:
    return bool(_ask(connection, f"SELECT pg_{action}(hashtextextended(%s, 0))", name)[0])


def _ask(connection: psycopg.Connection, query: str, value: str) -> list[Any]:
    rows = connection.execute(query, [value]).fetchall()
    connection.commit()
    return [row[0] for row in rows]
