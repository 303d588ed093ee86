"""The jobs that commands run: diff, fuzz, regress and the comparison of releases."""
