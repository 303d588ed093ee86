"""This package holds the options, and reads the qdiff.toml that gives them defaults."""
