"""A tidied script does what the recorded one did."""

from qdiff.scripts.tidy import tidied


def test_tidying_keeps_every_effect():
    script = (
        "from a import b\nfrom a import c, d\n\n\ndef unused(x):\n    return unused(x)\n\n\n"
        "idle = Thing()\nresult = b()\nn = c(1)\nprint(n)\nimport e\nm = e.f()\n"
        "print([m for _ in range(2)])\n"
    )
    assert tidied(script) == (
        "import e\nfrom a import b, c\n\nb()\nprint(c(1))\n"
        "m = e.f()\nprint([m for _ in range(2)])\n"
    )


def test_a_copy_goes_only_where_the_original_is_not_looked_at_again():
    script = "circuit = make()\ncircuit_2 = circuit.copy()\nchange(circuit_2)\nshow(circuit_2{})\n"
    assert tidied(script.format("")) == "\ncircuit = make()\nchange(circuit)\nshow(circuit)\n"
    assert ".copy()" in tidied(script.format(", circuit"))
