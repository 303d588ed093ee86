"""Options, and the qdiff.toml that gives them defaults."""
