"""The hunt for bugs. docs/fuzzing.md says how cases are chosen.

Each installation has a lane of numbered cases. A case is planned from what the cases well before
it taught, so its result depends neither on how many run at once nor on where they run.
"""
