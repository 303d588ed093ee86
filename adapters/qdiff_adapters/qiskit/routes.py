"""These are the routes that `--deep` runs."""

from qdiff_adapters.qiskit import circuit_methods, plugins
from qdiff_adapters.qiskit.pass_table import PASSES

_BEFORE_PASSES = [
    ":statevector,fusion=off",
    ":statevector,save=amplitudes",
    ":statevector,save=probabilities",
    ":statevector,save=expectations",
    ":statevector,values=rows",
    ":density_matrix",
    ":matrix_product_state",
    ":matrix_product_state,save=amplitudes",
    ":matrix_product_state,save=probabilities",
    ":stabilizer",
    ":quantum_info",
    ":quantum_info,start=given",
    ":statevector_sampler",
    ":statevector_sampler,values=rows",
    ":aer_sampler",
    ":aer_sampler,values=rows",
    ":basic",
    "+import",
    "+import,reader=plain",
    "+import,reader=native",
    "+import,reader=from_qasm_str",
    "+bind",
    "+qft",
    "+qft,method=full",
]

# With the rows below, each value of an option meets each value of every other that it can.
_TRANSPILE = [
    *(f"+transpile,level={level}" for level in range(4)),
    "+transpile,level=2,basis=none",
    "+transpile,level=0,basis=u_cx,coupling=star,routing=basic",
    "+transpile,level=1,basis=sx_ecr,coupling=oneway",
    "+transpile,level=2,basis=sx_cz,coupling=grid",
    "+transpile,level=3,basis=u_cx,coupling=line",
    "+transpile,level=2,basis=rx_rzz,coupling=ring",
    "+transpile,level=1,coupling=disjoint",
    "+transpile,level=3,basis=ry_rxx",
    "+transpile,level=2,basis=clifford_t",
    "+transpile,level=3,bind=late",
    "+transpile,level=1,coupling=line,layout=trivial,target=timed,call=pickled",
    "+transpile,level=1,coupling=line,target=timed,call=backend",
]
_PAIRS = """
level basis      coupling routing   bind layout  translation target       scheduling call
1     sx_cx      none     sabre     late dense   -           aer          -          list
2     sx_cx      none     lookahead -    -       -           aer          -          pass_manager
0     sx_cx      none     -         -    trivial -           aer          -          -
3     sx_cx      none     basic     -    sabre   -           aer          -          -
3     sx_cx      line     lookahead -    dense   synthesis   -            -          pass_manager
2     sx_cx      ring     -         late sabre   -           fixed_angles asap       list
2     sx_cx      star     -         -    -       -           -            -          -
2     sx_cx      grid     -         -    -       -           -            -          -
3     sx_cx      oneway   basic     -    trivial synthesis   timed        alap       list
3     sx_cz      none     -         -    -       -           -            -          list
1     sx_cz      line     basic     -    sabre   synthesis   timed        asap       -
0     sx_cz      ring     sabre     -    dense   synthesis   timed        alap       pass_manager
2     sx_cz      star     -         -    -       -           -            -          -
0     sx_cz      oneway   lookahead late trivial -           fixed_angles asap       pass_manager
2     sx_ecr     none     basic     -    trivial synthesis   timed        alap       pass_manager
2     sx_ecr     line     sabre     late trivial -           fixed_angles asap       list
0     sx_ecr     ring     basic     -    dense   -           -            -          -
2     sx_ecr     star     lookahead -    sabre   -           -            -          -
3     sx_ecr     grid     -         -    -       synthesis   fixed_angles asap       pass_manager
2     u_cx       none     -         -    -       -           -            -          -
2     u_cx       ring     lookahead -    sabre   -           timed        asap       -
1     u_cx       grid     sabre     -    trivial synthesis   -            -          list
2     u_cx       oneway   basic     late dense   -           fixed_angles alap       pass_manager
3     rx_rzz     none     -         -    sabre   -           fixed_angles asap       list
0     rx_rzz     line     sabre     late -       -           timed        alap       -
1     rx_rzz     star     lookahead -    sabre   synthesis   fixed_angles asap       pass_manager
2     rx_rzz     grid     basic     -    trivial -           -            -          -
2     rx_rzz     oneway   -         -    dense   -           -            -          -
2     ry_rxx     line     basic     -    -       -           -            -          -
2     ry_rxx     ring     lookahead -    trivial synthesis   fixed_angles -          -
2     ry_rxx     star     -         -    dense   -           timed        asap       -
0     ry_rxx     grid     lookahead late sabre   -           timed        alap       list
1     ry_rxx     oneway   sabre     -    sabre   -           timed        -          pass_manager
2     clifford_t line     lookahead -    -       -           -            -          -
3     clifford_t ring     sabre     -    sabre   -           -            -          -
1     clifford_t star     -         -    trivial -           timed        alap       list
0     clifford_t grid     basic     -    dense   -           timed        asap       pass_manager
2     clifford_t oneway   -         -    -       -           -            -          -
0     none       line     lookahead -    dense   -           -            -          -
1     none       ring     basic     -    -       -           -            -          list
3     none       star     sabre     late sabre   -           -            -          pass_manager
2     none       grid     -         -    trivial -           -            -          -
"""

# In place of a pass with its defaults.
SETTINGS = {
    "SolovayKitaev": [",rotations=3"],
    "SynthesizeRZRotations": [",rotations=3"],
    "CollectCliffords": ["", ",do_commutative_analysis=yes"],
    "CollectLinearFunctions": ["", ",do_commutative_analysis=yes,collect_from_back=yes"],
    "CommutativeInverseCancellation": ["", ",matrix_based=yes"],
    "Split2QUnitaries": [",split_swap=yes"],
    "Optimize1qGatesDecomposition": [",basis=rx_rzz", ",target=fixed_angles"],
    "SabreSwap": [",heuristic=decay", ",after=star_routing"],
    "BasicSwap": ["", ",after=star_routing"],
    "GateDirection": [",basis=sx_ecr"],
    "ElidePermutations": ["", ",after=StarPreRouting"],
    "StarPreRouting": ["", ",after=ElidePermutations"],
    "Commuting2qGateRouter": [",blocks=gates", ",strategy=line"],
}

_CHAINS = [
    "+annotated+OptimizeAnnotated",
    "+annotated+transpile,level=1",
    "+resynthesise",
    "+resynthesise,by=xx",
    "+resynthesise,by=dihedral",
    "+resynthesise,by=mcx",
    "+initialize",
    "+initialize+transpile,level=1",
    "+subcircuits+HoareOptimizer",
    "+subcircuits+transpile",
    "+for_loop+UnrollForLoops",
    "+for_loop+transpile,level=1,coupling=line",
    "+box+transpile,level=2,coupling=line",
    "+for_loop+ContractIdleWiresInControlFlow",
    "+switch+transpile,level=3,coupling=line",
    "+Decompose+CommutativeCancellation",
    "+Decompose+Optimize1qGates",
    "+SubstitutePi4Rotations+OptimizeCliffordT",
]

# Only a reader gives a text's own for, break, box and delay, and the `c_if` of Qiskit 1.
_AFTER_IMPORT = [
    "+import+transpile,level=3,coupling=line",
    "+import+transpile,basis=none",
    "+import+transpile,level=1,coupling=line,target=timed",
    "+import+transpile,level=1,target=timed,scheduling=alap",
    "+import+UnrollForLoops",
    "+import+ConstrainedReschedule",
]

_EXPORTS = [
    "+qasm2",
    "+qasm3",
    "+qasm3,constants=off,includes=none",
    "+qasm3_experimental",
    "+qpy",
    "+transpile,level=1,coupling=line+qpy",
    "+transpile,level=1,basis=sx_ecr,coupling=oneway+qasm2",
    "+transpile,level=2,basis=sx_cz,coupling=grid+qasm3",
    "+import+qasm2",
    "+import+qasm3",
]


def _pairs() -> list[str]:
    names, *rows = (line.split() for line in _PAIRS.strip().splitlines())
    settings = ((f",{n}={v}" for n, v in zip(names, row) if v != "-") for row in rows)
    routes = ("+transpile" + "".join(each) for each in settings)
    return [each + ",rotations=6" * ("clifford_t" in each) for each in routes]


_IN_ONE_FORM = [
    *_pairs(),
    *(f"+{name}{setting}" for name in PASSES for setting in SETTINGS.get(name, [""])),
    *(f"+plugin,number={number}" for number in plugins.STEP.options["number"]),
    *(f"+{step.name}" for step in circuit_methods.STEPS),
    *_CHAINS,
]
ROUTES = [
    *_BEFORE_PASSES,
    *_TRANSPILE,
    *(f"+modifiers{each}" for each in _IN_ONE_FORM),
    # Aer takes annotated operations only after they were synthesised, which simplifies them too.
    ":quantum_info+modifiers+annotated+OptimizeAnnotated",
    *_AFTER_IMPORT,
    *_EXPORTS,
]
