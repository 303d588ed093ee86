"""Every shot on a device passes through here, and records keep a job from being paid for twice."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from qdiff._errors import UsageError
from qdiff._files import cache_folder, write_atomically
from qdiff.config.options import Options
from qdiff.workers.device import Device
from qdiff_adapters.protocol import Progress, Reply, Request, Shots, Tally

# (message, seconds, who hears of each step) -> the worker's reply
Ask = Callable[[Request, float, Callable[[Progress], None]], Reply]

FORMAT = 1
_GRACE_SECONDS = 30  # past the wait for a job: to cancel it


class JobRecord(msgspec.Struct, frozen=True):
    """This is the record of a remote job. It is kept until a run that needed it has ended."""

    format: int
    device: str
    shots: int
    submitted: datetime
    job: str | None = None  # what the SDK needs to find it; its first line is the id
    cancelled: bool = False
    counts: tuple[bytes, bytes] | None = None  # a `Tally`'s keys and weights

    @property
    def name(self) -> str:
        return "the job" + (f" {self.job.splitlines()[0]}" if self.job else "")


def draw_on_device(
    device: Device, message: Request, options: Options, ask: Ask
) -> tuple[Reply, str | None]:
    """Returns the device's reply, with a note if the shots are an earlier run's."""
    assert isinstance(message.query, Shots)
    if device.name in device.budget.local:
        return _paid(device, message, lambda: ask(message, options.timeout, lambda _: None)), None
    if not (options.on_devices.submit and options.on_devices.shot_budget):
        raise UsageError(
            f"{device.name} may be remote, so it needs --submit and --shot-budget N; "
            "--dry-run shows the jobs. If it runs on this machine, set local = true for it."
        )
    return _RemoteJob(device, message, options.timeout, ask).answer()


def _paid(device: Device, message: Request, send: Callable[[], Reply]) -> Reply:
    assert isinstance(message.query, Shots)
    budget, shots = device.budget, message.query.shots
    if why := budget.halted.get(device.name):
        return Reply("limit", message=f"not submitted, since {why}")
    if not budget.spend(shots):
        left = (budget.limit or 0) - budget.spent
        return Reply("limit", message=f"{shots:,} shots; {left:,} are left to spend")
    reply = send()
    if reply.status != "ok" and (reply.stage != "simulate" or reply.status == "unsupported"):
        budget.refund(shots)  # nothing reached the device
    return reply


class _RemoteJob:
    def __init__(self, device: Device, message: Request, timeout: float, ask: Ask) -> None:
        assert isinstance(message.query, Shots)
        self._device, self._message, self._timeout, self._ask = device, message, timeout, ask
        shots, seed, _ = message.query
        identity = repr((device.name, *device.factory[:2], message.key, shots, seed))
        digest = hashlib.blake2b(identity.encode(errors="replace"), digest_size=12).hexdigest()
        self._path = cache_folder() / "jobs" / f"{digest}.json"
        self._record = JobRecord(FORMAT, device.name, shots, datetime.now(UTC))

    def answer(self) -> tuple[Reply, str | None]:
        fresh, budget = self._record, self._device.budget
        if earlier := _read(self._path):
            self._record = earlier
            reply = self._fetched()
            if reply.status == "ok" or not earlier.cancelled:
                when = f"{earlier.submitted:%Y-%m-%d %H:%M} UTC"
                return reply, f"these are the shots of {earlier.name}, from {when}"
            self._record = fresh
        # A folder that cannot be written is found out before anything is paid.
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(probe := self._path.with_suffix(".probe"), "")
        probe.unlink()
        reply = _paid(self._device, self._message, self._sent)
        if reply.status == "crash" and self._record.job:
            budget.halted[self._device.name] = f"{self._record.name} gave an error"
        return reply, None

    def _fetched(self) -> Reply:
        record = self._record
        if record.counts:
            self._device.budget.records.add(self._path)
            tally = Tally(*record.counts)._replace(shots=record.shots)
            return Reply("ok", "simulate", "device", result=tally)
        reply = self._sent()
        if reply.status in ("crash", "unsupported"):
            why = f"{record.name} cannot be fetched ({reply.message})"
            return Reply("limit", message=f"{why}; to submit it anew, delete {self._path}")
        return reply

    def _sent(self) -> Reply:
        factory = self._device.factory._replace(wait=self._timeout, job=self._record.job)
        seconds = 2 * self._timeout + _GRACE_SECONDS  # compiling has its own allowance
        reply = self._ask(self._message._replace(factory=factory), seconds, self._hear)
        if isinstance(reply.result, Tally):
            self._save(counts=(reply.result.keys, reply.result.weights))
            self._device.budget.records.add(self._path)
        elif reply.stage == "simulate" and (reply.died or reply.status == "limit"):
            record = self._record
            fate = "it was cancelled" if record.cancelled else "the same command will fetch it"
            why = f"{record.name} gave no result in {self._timeout:g} s"
            self._device.budget.halted[self._device.name] = why
            fate = fate if record.job else "its SDK gives no way to cancel or fetch it"
            return Reply("limit", "simulate", "device", f"{why}; {fate}")
        return reply

    def _hear(self, progress: Progress) -> None:
        if progress.job:
            self._save(job=progress.job, cancelled=progress.is_cancelled)

    def _save(self, **changes: object) -> None:
        self._record = replace(self._record, **changes)
        write_atomically(self._path, msgspec.json.encode(self._record).decode())


def _read(path: Path) -> JobRecord | None:
    try:
        record = msgspec.json.decode(path.read_bytes(), type=JobRecord)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise UsageError(f"{path}: this job's record is damaged ({error}); delete it") from None
    if record.format != FORMAT:
        raise UsageError(f"{path}: this job's record needs a newer qdiff")
    return record
