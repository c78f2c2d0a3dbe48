"""Runs xrenner in its own environment, for annotate_speed.py.

For each CoNLL-U path on standard input it prints a line of JSON, which is null if xrenner fails.
"""

import json
import re
import sys
import time
from pathlib import Path

from xrenner import Xrenner

INPUT_LINE_PATTERN = re.compile(r"$|\d+\t|# (?:speaker|s_type) =")

resolver = Xrenner(override="GUM", rule_based=True, no_seq=True)  # Its fastest mode.
for request in sys.stdin:
    path = Path(request.rstrip("\n"))
    lines = path.read_text(encoding="utf-8").split("\n")
    parse = "\n".join(filter(INPUT_LINE_PATTERN.match, lines))
    start_time = time.process_time()
    try:
        resolver.analyze(parse, "none")
    except Exception as error:
        print(f"xrenner failed on {path.stem}: {error!r}", file=sys.stderr)
        print("null", flush=True)
        continue
    seconds = time.process_time() - start_time
    mentions = [(m.start - 1, m.end, m.infstat) for m in resolver.markables]
    print(json.dumps({"seconds": seconds, "mentions": mentions}), flush=True)
