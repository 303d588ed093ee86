"""This module finds the passes and gate classes that a change adds, which no adapter lists yet."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from qdiff.campaign.choices import Focus
from qdiff.campaign.lane import Lead
from qdiff.commands.changes.checkout import Sides
from qdiff.commands.changes.difference import Difference
from qdiff.commands.changes.statements import parsed
from qdiff.inputs.corpus import corpus_inputs
from qdiff.inputs.specimens import specimen
from qdiff.workers import Catalogue, Part
from qdiff_adapters.protocol import USER_PASS

_Definition = ast.FunctionDef | ast.ClassDef


def leads_to_novelties(
    sides: Sides, difference: Difference, catalogue: Catalogue
) -> Iterator[Lead]:
    """Yields leads that run each new pass as a user's own, and each new class as a specimen."""
    sdk, plain = catalogue.installation.manifest, catalogue.routes[0]
    sources = [each for each in difference.files if each.suffix == ".py"]
    old = {
        each.name for file in sources for each in _public(parsed(sides.base, file, is_base=True))
    }
    for file in dict.fromkeys(each.file for each in difference.watched):
        module = ".".join(file.relative_to(sdk.subproject).with_suffix("").parts)
        for each in (e for e in _public(parsed(sides.new, file)) if e.name not in old):
            if module.startswith(sdk.passes_in) and _is_marked(each, sdk.pass_marks):
                step = Part(USER_PASS, (("name", f"{module}.{each.name}"),))
                focus = Focus([plain.with_steps([step])], varied=0, estimates=0)
                yield from (Lead(given, focus, is_new=True) for given in corpus_inputs(["mixed"]))
            elif isinstance(each, ast.ClassDef) and _is_marked(each, sdk.gate_marks):
                for form in sdk.new_specimens:
                    expression = form.format(name=each.name, arguments=_arguments(each, form))
                    given = specimen(sdk.name, each.name, expression, True, 0)
                    yield Lead(given, Focus([plain], laws=1), is_new=True)


def _public(tree: ast.Module) -> list[_Definition]:
    definitions = (each for each in tree.body if isinstance(each, _Definition))
    return [each for each in definitions if not each.name.startswith("_")]


def _is_marked(definition: _Definition, marks: tuple[str, ...]) -> bool:
    marked = [*definition.decorator_list, *getattr(definition, "bases", ())]
    names = (getattr(n, "id", "") or getattr(n, "attr", "") for e in marked for n in ast.walk(e))
    return any(name.endswith(marks) for name in names)


def _arguments(definition: ast.ClassDef, form: str) -> str:
    """Returns keywords for the constructor's required arguments: 2 for an int, or else an angle."""
    functions = (each for each in definition.body if isinstance(each, ast.FunctionDef))
    signature = next((each.args for each in functions if each.name == "__init__"), None)
    if not signature:
        return ""
    required = signature.args[1 : len(signature.args) - len(signature.defaults)]
    pairs = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
    required += [each for each, default in pairs if default is None]
    return "".join(
        f"{each.arg}={2 if getattr(each.annotation, 'id', '') == 'int' else 'abcd'[at % 4]}, "
        for at, each in enumerate(required)
        if f"{each.arg}=" not in form
    )
