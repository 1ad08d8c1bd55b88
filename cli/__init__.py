"""The command line: it parses, calls and prints. Nothing here is public API."""
