"""Write the SBML of Antimony files beside them: `python -m models_sbml.write_sbml FILE.ant ...`."""

import sys
from pathlib import Path

import antimony


def to_sbml(path: Path) -> str:
    antimony.clearPreviousLoads()
    if antimony.loadAntimonyString(path.read_text(encoding="utf-8")) < 0:
        raise SystemExit(f"{path}: {antimony.getLastError()}")
    return antimony.getSBMLString(antimony.getMainModuleName())


if __name__ == "__main__":
    for source in map(Path, sys.argv[1:]):
        source.with_suffix(".xml").write_text(to_sbml(source), encoding="utf-8", newline="\n")
