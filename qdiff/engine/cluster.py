"""Runs tasks on Dask distributed. Each of its worker processes keeps one pool of SDK workers."""

from __future__ import annotations

import contextlib
import logging
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any, Concatenate, ParamSpec, TypeVar

from qdiff._errors import UsageError
from qdiff._version import VERSION
from qdiff.compare.harness import Harness, release_pool
from qdiff.workers import Pool, Route, Unavailable

try:
    import distributed
except ImportError:
    raise UsageError("--scheduler needs Dask: pip install 'qdiff-quantum[dask]'") from None

P = ParamSpec("P")
T = TypeVar("T")
Versions = dict[str, dict[str, str]]

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30
# The coordinator may be killed before it can say that it has finished.
_IDLE_SECONDS = 30


class Cluster:
    def __init__(self, client: Any, harness: Harness) -> None:
        self._client = client
        self._run = uuid.uuid4().hex
        self._installations = harness.installations
        self._versions = {"qdiff": {"qdiff": VERSION}, **harness.versions}
        self._submitted: set[Any] = set()  # Dask drops a task whose future nobody holds
        self.slots = 2 * sum(client.nthreads().values())

    def check_workers(self) -> None:
        """A worker that joins later is checked by its first task."""
        try:
            self._client.run(_work, self._run, self._installations, self._versions, _nothing)
        except ImportError as error:
            raise UsageError(f"a Dask worker cannot load qdiff: {error}") from None

    def submit(
        self, task: Callable[Concatenate[Pool, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        def call(pool: Pool) -> T:  # a closure, which keeps Dask from walking the arguments
            return task(pool, *args, **kwargs)

        def settle(finished: Any) -> None:
            try:
                result.set_result(finished.result())
            except UsageError as error:
                result.set_exception(error)
            except BaseException as error:
                result.set_exception(UsageError(f"a task failed on the cluster: {error!r}"))
            self._submitted.discard(finished)

        result: Future[T] = Future()
        brief = self._run, self._installations, self._versions
        remote = self._client.submit(_work, *brief, call, pure=False)
        self._submitted.add(remote)
        remote.add_done_callback(settle)
        return result

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be gone; idleness then ends them
            self._client.cancel(list(self._submitted))
            self._client.run(_dismiss, self._run, on_error="ignore")


@contextlib.contextmanager
def connected(harness: Harness, address: str) -> Iterator[Cluster]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    harness.start()
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise UsageError(f"the Dask scheduler at {address} has no workers") from None
        with contextlib.closing(Cluster(client, harness)) as cluster:
            cluster.check_workers()
            yield cluster


# The rest runs on Dask's workers.


class _Post:
    """One run's pool on one worker process."""

    def __init__(self) -> None:
        self.pool = release_pool(None, lambda _: None)
        self.tasks = 0
        self.timer: threading.Timer | None = None


_posts: dict[str, _Post] = {}
_lock = threading.Lock()


def _work(
    run: str, installations: Sequence[Route], versions: Versions, task: Callable[[Pool], T]
) -> T:
    with _lock:
        post = _posts[run] = _posts.get(run) or _Post()
        post.tasks += 1
        if post.timer:
            post.timer.cancel()
    try:
        _check_versions(post.pool, installations, versions)
        return task(post.pool)
    finally:
        with _lock:
            post.tasks -= 1
            if not post.tasks:
                post.timer = threading.Timer(_IDLE_SECONDS, _dismiss, [run, True])
                post.timer.daemon = True
                post.timer.start()


def _check_versions(pool: Pool, installations: Sequence[Route], versions: Versions) -> None:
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
        if run in _posts and not (only_if_idle and _posts[run].tasks):
            _posts.pop(run).pool.close()


def _nothing(_: Pool) -> None:
    pass
