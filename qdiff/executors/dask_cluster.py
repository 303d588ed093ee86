"""This executor runs on Dask distributed, where each worker process keeps one engine a run."""

from __future__ import annotations

import contextlib
import logging
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from qdiff._errors import UsageError
from qdiff._version import VERSION
from qdiff.engine.engine import Engine
from qdiff.load.selection import Selection
from qdiff.workers import Installation, Pool, Unavailable

try:
    import distributed
except ImportError:
    raise UsageError("--scheduler needs Dask: pip install 'qdiff-quantum[dask]'") from None

T = TypeVar("T")
Versions = dict[str, dict[str, str]]

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30
# The coordinator may be killed before it can say that it has finished.
_IDLE_SECONDS = 30


class DaskExecutor:
    """This executor runs its parts on a Dask cluster."""

    task_seconds = 4.0

    def __init__(self, client: Any, selection: Selection) -> None:
        self._client = client
        self._run = uuid.uuid4().hex
        self._installations = selection.installations
        self._versions = {"qdiff": {"qdiff": VERSION}, **selection.versions}
        self._submitted: set[Any] = set()  # Dask drops a task whose future nobody holds
        self.slots = 2 * sum(client.nthreads().values())

    def check_workers(self) -> None:
        """Checks that each worker can run qdiff.

        One that joins later is checked by its first task.
        """
        try:
            self._client.run(_work, self._run, self._installations, self._versions, _nothing)
        except ImportError as error:
            raise UsageError(f"a Dask worker cannot load qdiff: {error}") from None

    def submit(self, work: Callable[[Engine], T]) -> Future[T]:
        def call(engine: Engine) -> T:  # a closure, which keeps Dask from walking the arguments
            return work(engine)

        def settle(finished: Any) -> None:
            try:
                result.set_result(finished.result())
            except UsageError as error:
                result.set_exception(error)
            except BaseException as error:
                result.set_exception(UsageError(f"a task failed on the cluster: {error!r}"))
            self._submitted.discard(finished)

        result: Future[T] = Future()
        run = self._run, self._installations, self._versions
        remote = self._client.submit(_work, *run, call, pure=False)
        self._submitted.add(remote)
        remote.add_done_callback(settle)
        return result

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be gone; idleness then ends them
            self._client.cancel(list(self._submitted))
            self._client.run(_dismiss, self._run, on_error="ignore")


@contextlib.contextmanager
def connected(selection: Selection, address: str) -> Iterator[DaskExecutor]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    selection.start()
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise UsageError(f"the Dask scheduler at {address} has no workers") from None
        with contextlib.closing(DaskExecutor(client, selection)) as cluster:
            cluster.check_workers()
            yield cluster


# The rest runs on Dask's workers.


class _Remote:
    """This is one run's engine on one worker process."""

    def __init__(self) -> None:
        self.engine = Engine()
        self.tasks = 0
        self.timer: threading.Timer | None = None


_remotes: dict[str, _Remote] = {}
_lock = threading.Lock()


def _work(
    run: str, installations: Sequence[Installation], versions: Versions, task: Callable[[Engine], T]
) -> T:
    with _lock:
        remote = _remotes[run] = _remotes.get(run) or _Remote()
        remote.tasks += 1
        if remote.timer:
            remote.timer.cancel()
    try:
        _check_versions(remote.engine.pool, installations, versions)
        return task(remote.engine)
    finally:
        with _lock:
            remote.tasks -= 1
            if not remote.tasks:
                remote.timer = threading.Timer(_IDLE_SECONDS, _dismiss, [run, True])
                remote.timer.daemon = True
                remote.timer.start()


def _check_versions(pool: Pool, installations: Sequence[Installation], versions: Versions) -> None:
    pool.start(installations)
    try:
        here = {str(each): pool.catalogue(each).packages for each in installations}
    except Unavailable as error:
        raise UsageError(f"on a Dask worker, {error}") from None
    for name, packages in {"qdiff": {"qdiff": VERSION}, **here}.items():
        for package, version in packages.items():
            if version != (wanted := versions[name].get(package)):
                raise UsageError(f"a Dask worker has {package} {version}, and here it is {wanted}")


def _dismiss(run: str, only_if_idle: bool = False) -> None:
    with _lock:
        if run in _remotes and not (only_if_idle and _remotes[run].tasks):
            _remotes.pop(run).engine.close()


def _nothing(_: Engine) -> None:
    pass
