"""`qdiff locate` names the edits that broke a circuit."""
