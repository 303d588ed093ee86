"""`qdiff changes` holds a checkout to its base, and aims at the lines that differ."""
