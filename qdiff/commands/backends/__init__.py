"""`qdiff backends` lists the SDKs, and holds an adapter to the conformance suite."""
