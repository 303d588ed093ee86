"""`qdiff regress` says what has changed since a baseline."""
