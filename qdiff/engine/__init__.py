"""Runs cases on routes: plan, run, judge."""
