"""The product's version, and the version of what it stores."""

VERSION = "1.2.0"
FORMAT = 1
