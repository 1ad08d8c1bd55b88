"""Questions about one match or many. They store nothing."""
