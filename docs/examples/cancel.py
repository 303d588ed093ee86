"""A Qiskit pass with a bug, and the same pass mended."""

from qiskit.transpiler import TransformationPass


class CancelCX(TransformationPass):
    def cancel(self, first, second):
        return set(first.qargs) == set(second.qargs)  # the bug: this forgets which is the control

    def run(self, dag):
        for run in map(list, dag.collect_runs(["cx"])):
            while len(run) > 1:
                first = run.pop()
                if self.cancel(first, run[-1]):
                    dag.remove_op_node(first)
                    dag.remove_op_node(run.pop())
        return dag


class MendedCancelCX(CancelCX):
    def cancel(self, first, second):
        return first.qargs == second.qargs
