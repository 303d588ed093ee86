"""This module holds a Bell circuit, and a suite with each kind of test."""

SUITE = """format = 1
[[test]]
input = "00"
expect = { "00" = 0.5, "11" = "1/2" }
[[test]]
input = "1+"  # q[1] is 1, and h takes q[0] to 0
expect = { "10" = 1 }
[[test]]
prepare = "h input[0]; cx input[0], input[1];"
expect = { "00" = 0.25, "01" = 0.25, "10" = 0.25, "11" = 0.25 }
[[test]]
input = "10"
never = ["00", "11"]
[[test]]
never = ["11"]
[[test]]
expect = { "00" = 1 }
[[test]]
expect = { "00" = 0.7, "11" = 0.3 }
[[test]]
tolerance = 0.25
expect = { "00" = 0.7, "11" = 0.3 }
"""
