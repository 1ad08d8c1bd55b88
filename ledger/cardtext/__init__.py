"""Reads printed card text into effects. `grammar` is the engine, and each language has a folder."""
