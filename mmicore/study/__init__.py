"""Studies: the study file, its data and the problems that it describes."""
