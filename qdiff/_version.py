"""This module holds qdiff's version."""

VERSION = "0.1.0"
