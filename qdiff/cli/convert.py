from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from qdiff.cli.flags import Flags, sharing
from qdiff.cli.streams import tell


@sharing("param", "seed", "timeout", "config")
def convert(
    flags: Flags,
    file: Annotated[str, Argument(metavar="INPUT", help="A file, FILE.py:NAME, or - for stdin.")],
    to: Annotated[str, Option(metavar="FORM", help="qasm2, qasm3, or an SDK such as cirq.")],
) -> int:
    """Print a circuit as OpenQASM, or as the Python that builds it in an SDK.

    \b
    Examples:
      qdiff convert app.py:ansatz --to qasm3 --param random
      qdiff convert program.quil --to qiskit > program.py
    """
    from qdiff.compare.conversion import check_form, converted
    from qdiff.engine import Engine
    from qdiff.engine.reading import read_or_refuse
    from qdiff.inputs.files import Input, warn_of_unused_params

    options = flags.options()
    check_form(to)
    with Engine(1, tell) as engine:
        case = read_or_refuse(engine, options, Input.named(file))
        text = converted(engine, options, case.written, to)
    warn_of_unused_params(options.params.keys() - set(case.inputs), tell)
    for note in case.notes:
        tell(note)
    print(text.rstrip())
    return 0
