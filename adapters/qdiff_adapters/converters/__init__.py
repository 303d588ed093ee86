"""This package has a module for each built-in converter, which `converters.toml` lists."""
