"""These are the routes that `--deep` runs."""

from qdiff_adapters.pytket.pass_table import PASSES

_SWAPPING = "+DecomposeBoxes+FullPeepholeOptimise"  # which leaves implicit swaps
_CX = "+DecomposeBoxes+RebaseTket"
# What makes most circuits meet a pass's preconditions, or gives it something to do.
_PREPARED = {
    "DecomposeArbitrarilyControlledGates": "+DecomposeBoxes",
    "CnXPairwiseDecomposition": "+DecomposeBoxes",
    "AutoSquash": "+AutoRebase",
    "EulerAngleReduction": "+AutoRebase",
    "ZZPhaseToRz": "+DecomposeBoxes+AutoRebase,gateset=zzphase",
    "NormaliseTK2": "+DecomposeBoxes+AutoRebase,gateset=tk2",
    "DecomposeTK2": "+SynthesiseTK+NormaliseTK2",
    "RemoveImplicitQubitPermutation": "+CliffordSimp",
    "FlattenRegisters": "+import",
    "ZXGraphlikeOptimisation": "+DecomposeBoxes+AutoRebase,gateset=zx",
    "ComposePhasePolyBoxes": f"{_CX}+FlattenRegisters",
    **dict.fromkeys(("ThreeQubitSquash", "CliffordResynthesis"), _CX),
    **dict.fromkeys(
        ("PauliExponentials", "PauliSimp", "PauliSquash", "GreedyPauliSimp"),
        "+DecomposeBoxes+AutoRebase",
    ),
}

ROUTES = [
    ":unitary",
    "+import",
    *(f"{_PREPARED.get(name, '')}+{name}" for name in PASSES),
    *(f"+DecomposeBoxes+AutoRebase,gateset={name}" for name in ("ibm", "cz", "zzmax", "ionq")),
    "+DecomposeBoxes+AutoRebase,gateset=zzphase,allow_swaps=yes",
    "+FullPeepholeOptimise,measured=no",
    "+FullPeepholeOptimise,target_2qb_gate=TK2",
    "+CliffordSimp,measured=no",
    "+RemoveRedundancies,measured=no",
    "+GreedyPauliSimp",
    f"{_CX}+RoutingPass",
    f"{_CX}+PlacementPass,placement=LinePlacement+RoutingPass",
    f"{_CX}+DefaultMappingPass,device=grid",
    f"{_SWAPPING}+DefaultMappingPass,device=ring,delay_measures=no,checked=no",
    f"{_SWAPPING}+RoutingPass",
    "+DecomposeBoxes+CXMappingPass,device=star,directed=yes",
    f"{_CX}+FlattenRegisters+AASRouting",
    "+qasm2",
    "+hqslib1",
    "+FullPeepholeOptimise+qasm2",
    "+json",
    "+FullPeepholeOptimise+json",
]
WIDE_ROUTES = ["+SynthesiseTket", "+FullPeepholeOptimise", "+qasm2"]
SLOW_STEPS = [
    "FullPeepholeOptimise",
    "ThreeQubitSquash",
    "PauliSquash",
    "DefaultMappingPass",
    "CXMappingPass",
    "AASRouting",
]
