"""This is the entry point. It imports next to nothing until it is ready for Ctrl-C."""

import os
import sys

from qdiff._errors import NOT_ON_WINDOWS

_INTERRUPTED = 130


def main() -> None:
    if sys.platform == "win32":
        print(NOT_ON_WINDOWS, file=sys.stderr)
        sys.exit(2)
    status = _INTERRUPTED
    try:
        status = _status()
    finally:
        # All is saved, and a thread that is deep in a simulation must not keep the user waiting.
        os._exit(status)


def run(arguments: list[str]) -> int:
    from qdiff.cli import commands

    return commands.run(arguments)


def _status() -> int:
    presses = _count_interruptions()
    from qdiff.output.streams import Streams, tell

    streams = Streams()
    try:
        _tune_interpreter()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BaseException:
        if not presses:  # a library that is interrupted as it loads may raise anything
            sys.excepthook(*sys.exc_info())
            tell("the error above is a fault in qdiff itself; please report it")
        status = 2  # 1 would read as a finding
    finally:
        is_whole = streams.finish()
    if presses:
        return _INTERRUPTED
    return status if is_whole else 2


def _count_interruptions() -> list[int]:
    """Returns a list that grows at each Ctrl-C, which still raises KeyboardInterrupt."""
    import signal

    presses: list[int] = []

    def interrupt(number: int, _: object) -> None:
        presses.append(number)
        raise KeyboardInterrupt

    def on_unraisable(event: "sys.UnraisableHookArgs") -> None:
        # Python drops what is raised in a finaliser, and every import runs one.
        if event.exc_type is KeyboardInterrupt:
            os._exit(_INTERRUPTED)
        if not presses:
            sys.__unraisablehook__(event)

    sys.unraisablehook = on_unraisable
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is in the background
        signal.signal(signal.SIGINT, interrupt)
    return presses


def _tune_interpreter() -> None:
    import gc

    from qdiff.cli.users_environment import set_for_qdiff

    set_for_qdiff("PYDANTIC_DISABLE_PLUGINS", "1")  # Typer's; looking for them reads every package
    # More threads than one only fight with the workers for the cores.
    set_for_qdiff("OPENBLAS_NUM_THREADS", os.environ.get("OPENBLAS_NUM_THREADS", "1"))
    sys.setswitchinterval(0.0005)  # a worker is idle while its thread waits for the interpreter
    gc.set_threshold(50_000)  # circuits are many small objects, and hold no cycles
