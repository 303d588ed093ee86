"""These are the options that comparing commands share."""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff._reads import recording_reads
from qdiff.output.destinations import Destinations
from qdiff.output.streams import tell

if TYPE_CHECKING:
    from qdiff.config.options import Options
    from qdiff.output.output import Output

Decorator = Callable[[Callable[..., int]], Callable[..., None]]

REPORTS = ("json", "junit", "markdown", "html")
FOR_DEVICES = ("tolerance", "calibration", "dry_run", "submit", "shot_budget")
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def _output(flag: str, form: str) -> Any:
    return Option(flag, metavar="PATH", help=f"Write {form}; - is standard output.")


@dataclass(frozen=True)
class Flags:
    """These are the shared flags as they were typed. `options` lays them over the configuration."""

    backends: Annotated[
        list[str] | None,
        Option(
            "-b",
            "--backend",
            metavar="SPEC",
            help="sdk[@version][:simulator][+step]...; repeat it for more. Default: all four SDKs.",
        ),
    ] = None
    deep: Annotated[
        bool | None,
        Option("--deep/--no-deep", help="Run every simulator, importer, pass and exporter."),
    ] = None
    mode: Annotated[
        str | None, Option(metavar="exact|sampled|both", help="What to compare. Default: both.")
    ] = None
    shots: Annotated[int | None, Option(metavar="N", help="Default: 4096.")] = None
    detect: Annotated[
        float | None, Option(metavar="D", help="Plan the shots to see this total variation.")
    ] = None
    test: Annotated[
        str | None, Option(metavar="combined|chi2|ks", help="The test that judges the shots.")
    ] = None
    seed: Annotated[int | None, Option(metavar="N", help="The seed of all that is random.")] = None
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="For one execution. Default: 60; in fuzz, 10.")
    ] = None
    jobs: Annotated[
        int | None, Option("-j", "--jobs", metavar="N", help="Executions at once. Default: cores.")
    ] = None
    param: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="An input's value; `random` alone draws all the others."),
    ] = None
    sweep: Annotated[
        int | None, Option(metavar="N", help="Try N random sets of the inputs that have no value.")
    ] = None
    noise: Annotated[
        list[str] | None,
        Option(metavar="CHANNEL=P", help="Put this channel after each gate; repeat it for more."),
    ] = None
    observable: Annotated[
        list[str] | None,
        Option(
            metavar="SUM", help="Compare <SUM>, such as 'Z0 - 0.5 X0 X1', or a file; it repeats."
        ),
    ] = None
    gradient: Annotated[
        bool, Option("--gradient", help="Also compare the derivatives by every input.")
    ] = False
    max_growth: Annotated[
        str | None,
        Option(metavar="LIMITS", help="Fail if compiled circuits grow: depth=5%,two-qubit=0%."),
    ] = None
    max_qubits: Annotated[
        int | None, Option(metavar="N", help="The most qubits in a state vector. Default: 24.")
    ] = None
    reference: Annotated[
        bool | None,
        Option("--reference/--no-reference", help="Judge by qdiff's own simulator. Default: on."),
    ] = None
    known: Annotated[
        bool | None, Option("--known/--no-known", help="Label known issues. Default: on.")
    ] = None
    known_file: Annotated[
        list[Path] | None, Option(metavar="PATH", help="A file of your own known issues.")
    ] = None
    config: Annotated[
        Path | None, Option(metavar="PATH", help="Default: the nearest qdiff.toml or pyproject.")
    ] = None
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where each finding gets its folder.")
    ] = None
    tolerance: Annotated[
        float | None, Option(metavar="H", help="For a device: the Hellinger distance to allow.")
    ] = None
    calibration: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="For a device: filter out the noise that `calibrate` learned."),
    ] = None
    dry_run: Annotated[
        bool, Option("--dry-run", help="For a device: list the jobs and shots, and run nothing.")
    ] = False
    submit: Annotated[bool, Option("--submit", help="Allow jobs on a remote device.")] = False
    shot_budget: Annotated[
        int | None, Option(metavar="N", help="The most shots to spend on devices, in all.")
    ] = None
    json: Annotated[str | None, _output("--json", "the result as JSON")] = None
    junit: Annotated[str | None, _output("--junit", "JUnit XML")] = None
    markdown: Annotated[str | None, _output("--markdown", "a Markdown summary")] = None
    html: Annotated[str | None, _output("--html", "a self-contained page")] = None
    verbose: Annotated[
        bool, Option("-v", "--verbose", help="List every route, change and known issue.")
    ] = False
    outputs: Destinations = field(default_factory=Destinations)  # no flag, but made of four

    def options(self, **more: Any) -> Options:
        from qdiff.config.file import configured
        from qdiff.inputs.observables import given_observables
        from qdiff.regression.growth import parse_growth

        plain = ("deep", "mode", "shots", "detect", "test", "seed", "timeout", "jobs", "max_qubits")
        given = {name: getattr(self, name) for name in (*plain, "reference", "known", "sweep")}
        given |= {
            "backends": tuple(self.backends or ()),
            "known_files": tuple(map(str, self.known_file or ())),
            "noise": tuple(self.noise or ()),
            "params": parse_params(self.param),
            "observables": given_observables(self.observable),
            "gradient": self.gradient,
            **{name: getattr(self, name) for name in FOR_DEVICES if name != "calibration"},
            "calibrations": tuple(map(_calibration, self.calibration or ())),
            "max_growth": parse_growth(self.max_growth),
        }
        return configured(self.config, **given | more)

    def output(self, aside: bool = False) -> Output:
        """Returns where the results go, once it is known that they can be written there."""
        from qdiff.output.output import Output

        return Output(self.outputs, self.out, aside, self.verbose)

    def __post_init__(self) -> None:
        self.outputs.update(
            {form: path for form in REPORTS if (path := getattr(self, form)) is not None}
        )


def _calibration(path: Path) -> object:
    from qdiff.devices.calibration import STALE_AFTER, read_calibration

    calibration = read_calibration(path)
    if calibration.age > STALE_AFTER:
        tell(f"{path} is {calibration.age.days} days old, and a device's noise drifts")
    return calibration


def comparing(*without: str, devices: bool = False) -> Decorator:
    """Returns a decorator that gives a command all the shared options but these."""
    without += () if devices else FOR_DEVICES
    return sharing(*(each.name for each in _shared_parameters() if each.name not in without))


def sharing(*names: str) -> Decorator:
    """Returns a decorator that gives a command these options in its first argument.

    The command returns its exit status.
    """

    def decorate(command: Callable[..., int]) -> Callable[..., None]:
        _, *own = inspect.signature(command, eval_str=True).parameters.values()
        shared = [each for each in _shared_parameters() if each.name in names]

        def run(**given: Any) -> None:
            values = {each.name: given.pop(each.name) for each in shared}
            flags = Flags(**values)
            with recording_reads():
                status = command(flags, **given)
            raise typer.Exit(2 if flags.outputs.has_failed and status < 2 else status)

        run.__doc__ = command.__doc__
        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in [*own, *shared]]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


@functools.cache
def _shared_parameters() -> list[inspect.Parameter]:
    hints = inspect.get_annotations(Flags, eval_str=True)
    parameters = inspect.signature(Flags).parameters.values()
    return [
        each.replace(annotation=hints[each.name]) for each in parameters if each.name != "outputs"
    ]


def parse_params(pairs: list[str] | None) -> dict[str, str]:
    params = {}
    for pair in pairs or ():
        whole = "*=random" if pair.strip() == "random" else pair
        name, equals, value = (part.strip() for part in whole.partition("="))
        if not (name and equals and value):
            raise UsageError(f"--param takes NAME=VALUE or random, not {pair!r}")
        params[name] = value
    return params


def parse_duration(text: str | None) -> float | None:
    if text is None:
        return None
    piece = r"(\d+(?:\.\d+)?)([smhd]|$)"
    pieces = re.findall(piece, text) if re.fullmatch(f"(?:{piece})+", text) else []
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in pieces)
    if not 0 < seconds < 1e9:
        raise UsageError(f"--time takes a duration such as 90s, 10m or 1h30m, not {text!r}")
    return seconds


def parse_shard(text: str | None) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text or "1/1")
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise UsageError(f"--shard takes I/N with I from 1 to N, as in 2/4, not {text!r}")
    return int(match[1]), int(match[2])


Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
]
Shard = Annotated[str | None, Option(metavar="I/N", help="Do the Ith of N parts of the work.")]
Tags = Annotated[
    list[str] | None,
    Option("--tag", metavar="TAG", help="Take the corpus's circuits with this tag."),
]
Time = Annotated[
    str | None, Option(metavar="DURATION", help="How long to fuzz, such as 90s, 10m or 1h.")
]
Paths = Annotated[
    list[str] | None, Argument(metavar="[PATH...]", help="Files or folders. Default: the corpus.")
]
