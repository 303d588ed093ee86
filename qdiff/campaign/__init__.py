"""This package runs campaigns, which look for bugs in circuits that they make up.

Each installation has a lane of numbered cases. A case is planned from what the cases well before
it taught, so its result depends neither on how many run at once nor on where they run.
"""
