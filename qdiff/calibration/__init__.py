"""A filter for a device's noise, learned from circuits whose answers are known."""
