"""Bytes in, events or statements out."""
