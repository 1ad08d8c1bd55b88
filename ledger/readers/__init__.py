"""The readers, which turn a file's bytes into events, or into a log's statements."""
