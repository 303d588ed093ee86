"""`qdiff equiv` says whether two circuits are equivalent."""
