"""The faults that can be planted, by naming them in the environment variable TOY_FAULTS."""

import os

# Each with the stage that is guilty.
FAULTS = {
    **dict.fromkeys(
        [
            *("ry_sign", "t_conjugated", "sx_conjugated", "crz_as_cp", "u3_angles_swapped"),
            *("cx_reversed_upwards", "ccx_ignores_a_control", "far_swap_skipped"),
            *("negative_rz_wrapped", "tiny_angles_dropped", "rx_drifts", "fifth_qubit_deaf"),
            *("reversed_bits", "biased_sampler", "lost_shot", "unnormalised"),
            *("dropped_condition", "else_ignored", "reset_skipped", "first_write_wins"),
            *("crash_on_cswap", "segfault_on_cz"),
        ],
        "simulate",
    ),
    **dict.fromkeys(
        [
            *("s_self_inverse", "cx_cancels_reversed", "merge_subtracts", "full_turn_crz_dropped"),
            *("x_commutes_with_control", "swap_folded_away", "idle_qubit_lost", "bind_reversed"),
        ],
        "compile",
    ),
    **dict.fromkeys(["export_rounds", "export_drops_sign", "export_misspells_sdg"], "export"),
    **dict.fromkeys(["import_swaps_cy", "import_ignores_minus"], "import"),
}
# These are for single tests, not for a campaign.
SPECIAL = (
    *("hang_on_cz", "chatter", "greedy", "inverse_keeps_order", "collapsing", "exit_on_cz"),
    *("optimise_adds_cswap", "bind_adds_cswap", "spin_on_cz", "killed_on_cz", "slow_on_cz"),
    "inverse_skips_ccx",
)

_PLANTED = set(filter(None, os.environ.get("TOY_FAULTS", "").split(",")))
assert {*FAULTS, *SPECIAL} >= _PLANTED, _PLANTED


def planted(name):
    assert name in FAULTS or name in SPECIAL
    return name in _PLANTED
