"""This package holds what `regress`, `releases` and `bisect` share: telling what changed."""
