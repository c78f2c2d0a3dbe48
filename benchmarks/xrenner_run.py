"""Runs xrenner in its own environment, for annotate_speed.py.

For each CoNLL-U path on standard input it prints a line of JSON, which is null if xrenner fails.
With the argument `full`, xrenner reads the whole parse, with speakers and sentence types. With
`plain`, it reads only forms, lemmas, tags, heads and relations, on which it is faster.
"""

import json
import re
import sys
import time
from pathlib import Path

from xrenner import Xrenner

COMMENT_PATTERN = re.compile(r"# (?:speaker|s_type) =")
WORD_PATTERN = re.compile(r"\d+\t")
PLAIN_COLUMNS = (0, 1, 2, 3, 4, 6, 7)


def read_parse(path: Path, is_plain: bool) -> str:
    lines = []
    for line in path.read_text(encoding="utf-8").split("\n"):
        if WORD_PATTERN.match(line) and is_plain:
            cells = enumerate(line.split("\t"))
            lines.append("\t".join(cell if n in PLAIN_COLUMNS else "_" for n, cell in cells))
        elif not line or WORD_PATTERN.match(line) or (COMMENT_PATTERN.match(line) and not is_plain):
            lines.append(line)
    return "\n".join(lines)


resolver = Xrenner(override="GUM", rule_based=True, no_seq=True)  # Its fastest mode.
for request in sys.stdin:
    path = Path(request.rstrip("\n"))
    parse = read_parse(path, is_plain=sys.argv[1] == "plain")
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
