"""Example studies, copied out by `mmi example`."""
