"""The job of `qdiff diff`: each circuit on each route, with every failure explained."""
