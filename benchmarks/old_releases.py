"""Counts the findings on old releases whose scripts pass on the installed ones.

Those are bugs that the SDK's makers agreed with. `python old_releases.py RUN...`, where each run is
the folder of a campaign such as `qdiff fuzz -b qiskit@2.0.0 --time 5m --no-known`.
"""

import sys
from pathlib import Path

from qdiff.campaign.store import read_run
from qdiff.workers import Installation, Pool

if __name__ == "__main__":
    mended = 0
    with Pool() as pool:
        for folder in sys.argv[1:]:
            for each in read_run(Path(folder)).findings.ranked:
                sdk = Installation(each.sdk)
                if each.confirmed and pool.run_script(sdk, each.script, False).status == 0:
                    mended += 1
                    print(each.id, each.part, each.features, " ".join(each.message.split())[:90])
    print(f"{mended} findings are mended in the installed releases")
