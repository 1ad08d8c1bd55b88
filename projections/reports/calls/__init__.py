"""A call for a judge: the plays that led up to it, and the chat around it. All of it is for judges alone."""
