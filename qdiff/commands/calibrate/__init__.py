"""`qdiff calibrate` learns a device's noise."""
