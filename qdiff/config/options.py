"""These options are all that a user can ask of a command."""

import hashlib
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, structs

from qdiff.config.noise import parse_noise
from qdiff.ir.noise import Noise


def _range(low: float, high: float) -> Meta:
    kind = "a whole number" if isinstance(high, int) else "a number"
    return Meta(ge=low, le=high, description=f"{kind} from {low:g} to {high:,.0f}")


DENSE_QUBITS = 24
RANDOM = "random"  # as the value of an input

Mode = Literal["exact", "sampled", "both"]
ShotCount = Annotated[int, _range(1, 10_000_000)]
Probability = Annotated[float, _range(0, 1.0)]
_FACTORY = Meta(
    pattern=r"^[^\W\d]\w*(\.[^\W\d]\w*)*:[^\W\d]\w*\Z", description='written as "module:function"'
)


class Table(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """This is the base of every struct that is read from a table of TOML."""


class DeviceOptions(Table, frozen=True):
    """This is a table `[backends.NAME]`. Its error rates replace the device's calibration."""

    sdk: str
    factory: Annotated[str, _FACTORY]
    local: bool = False  # the user's word for it
    one_qubit_error: Probability | None = None
    two_qubit_error: Probability | None = None
    readout_error: Probability | None = None


class Defaults(Table, frozen=True):
    """These are the options that the table `[defaults]` may set too."""

    backends: tuple[str, ...] = ()  # none: all four SDKs
    deep: bool | None = None  # None: as the command sees fit
    mode: Mode = "both"
    shots: ShotCount | None = None
    seed: Annotated[int, Meta(ge=0, description="a whole number from 0 up")] = 0
    timeout: Annotated[float, _range(0.01, 1e9)] = 60.0
    jobs: Annotated[int, _range(1, 1024)] | None = None
    test: Literal["combined", "chi2", "ks"] = "combined"
    detect: Annotated[float, _range(1e-6, 1.0)] | None = None
    max_qubits: Annotated[int, _range(1, 100_000)] = DENSE_QUBITS
    reference: bool = True
    known: bool = True
    known_files: tuple[str, ...] = ()


class Asked(Table, frozen=True):
    """These options say what is asked of each circuit, besides its outcomes."""

    variants: Annotated[int, _range(0, 100_000)] = 0
    params: Mapping[str, Any] = {}
    sweep: Annotated[int, _range(1, 100_000)] | None = None
    noise: tuple[str, ...] = ()
    observables: tuple[Any, ...] = ()  # each a `GivenObservable`
    gradient: bool = False
    max_growth: Mapping[str, float] | None = None  # by measure of a compiler's output, as a share


class OnDevices(Table, frozen=True):
    """These options say how devices are run and judged."""

    tolerance: Probability | None = None
    submit: bool = False
    shot_budget: Annotated[int, _range(1, 10**12)] | None = None
    dry_run: bool = False
    calibrations: tuple[Any, ...] = ()  # each a `Calibration`


class ConfigFile(Table, frozen=True):
    """This is the configuration's path, and what it holds besides defaults."""

    config: str = ""
    known_tables: tuple[Any, ...] = ()
    named_backends: Mapping[str, str] = {}
    devices: Mapping[str, DeviceOptions] = {}


class Installations(Table, frozen=True):
    """These options say how a command treats the SDKs and releases that it runs."""

    contrast: bool = False  # the backends are two releases, and each is held to the other
    # By SDK, the release of a baseline. A user's function must still mean what it did there.
    earlier_releases: Mapping[str, str] = {}
    outlasts_missing_sdk: bool = False  # if a named SDK does not load, the others still run


class Effort(Table, frozen=True):
    """These options say how hard a check is tried. Commands and plans set them, and no user."""

    patience: float = 1.0  # the share of the usual time that a simulation may be expected to take
    # What is slow on a larger circuit may be slow and no more, whatever its cost formula says.
    hang_operations: int = 500
    second_chance: bool = True  # whether a death or a hang must come again on a fresh worker
    comparisons: int = 1  # how many sampled comparisons share the run's risk of a false alarm
    repetitions: int = 1  # how often a call is made again. With 0, no law of a call is asked
    repeats_elsewhere: bool = False  # and in another process, which has to load the SDK too
    measures_quality: bool = False  # whether verdicts give the size of a compiler's output
    is_named_route: bool = False  # the user named it, so `deep` spares it no shots
    caches: bool = False  # whether results are taken from the cache, and kept there
    watches_steps: bool = False  # whether verdicts say which steps changed the circuit
    scripts_known: bool = True  # whether the finding of a built-in known issue gets a script


class UserCode(Table, frozen=True):
    """These are the surroundings of the user's code. `protocol.Surroundings` explains them."""

    run: str = ""
    folder: str = ""  # by default, the current one
    paths: tuple[str, ...] = ()
    objects: Mapping[str, bytes] = {}


class Options(Defaults, frozen=True):
    """Options decide how a command runs and judges. They are passed whole, and never changed."""

    asked: Asked = Asked()
    on_devices: OnDevices = OnDevices()
    file: ConfigFile = ConfigFile()
    installations: Installations = Installations()
    effort: Effort = Effort()
    user_code: UserCode = UserCode()

    def using(self, **changes: Any) -> Self:
        """Returns the options with these changes, each in whichever group has that option."""
        groups: dict[str, Table] = {}
        for name in changes.keys() & GROUP_OF.keys():
            key = GROUP_OF[name]
            group = groups.get(key) or getattr(self, key)
            groups[key] = structs.replace(group, **{name: changes.pop(name)})
        return structs.replace(self, **changes, **groups)

    @property
    def may_go_wide(self) -> bool:
        """Says whether the references for wide circuits may be used.

        A `max_qubits` below the default is a cap on every method, not on state vectors alone.
        """
        return self.reference and not self.asked.noise and self.max_qubits >= DENSE_QUBITS

    @property
    def planned_shots(self) -> int:
        return self.shots or 4096

    @property
    def noise_model(self) -> Noise | None:
        return parse_noise(self.asked.noise)

    @property
    def simulation_seconds(self) -> float:
        """Returns the longest expected time of a simulation that is still begun.

        The rest of the time-out is for slow machines.
        """
        return self.timeout / 3 * self.effort.patience

    @property
    def shot_seconds(self) -> float:
        return self.simulation_seconds / 20

    def seed_for(self, *purpose: object) -> int:
        """Returns a seed for this purpose.

        It is hashed, since Aer's shots on nearby seeds overlap.
        """
        digest = hashlib.blake2b(repr((self.seed, purpose)).encode(), digest_size=4).digest()
        return int.from_bytes(digest) >> 1


# For each option that is in a group, the field of `Options` that holds the group.
GROUP_OF: dict[str, str] = {
    name: field.name
    for field in structs.fields(Options)
    if isinstance(field.default, Table)
    for name in field.default.__struct_fields__
}
