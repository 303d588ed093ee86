"""This package is the report model: plain records that every form of report is made from."""
