"""`qdiff bisect` names the release in which a failure came or went."""
