"""This package knows what a device costs and how noisy it is: its jobs, bounds and calibration."""
