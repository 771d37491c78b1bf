"""The page of `kata replay`, packed to lie inside a review's page until a light is clicked."""

import base64
import gzip
import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from kata.history.diffs import FileDiff, Frame
from kata.reports import replay_page
from kata.text import Language, _

TITLE = _("The team's lights")
MOST_LINES = 400
# Keys go to the frame that has the focus, so it has to hand this one on.
ESCAPE = """<script>
addEventListener("keydown", (event) => event.key === "Escape" && parent.postMessage("back", "*"));
</script>"""


def packed(frames: Sequence[Frame], language: Language) -> str:
    shown = [replace(f, changes=f.changes and list(map(_shortened, f.changes))) for f in frames]
    return base64.b64encode(gzip.compress(_page(shown, language), 6, mtime=0)).decode()


@cache
def allowed_scripts(own: str) -> str:
    """For the outer page's security policy, which its frames inherit."""
    scripts = [own, *re.findall("<script>(.*?)</script>", _page([], "en").decode(), re.DOTALL)]
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()) for script in scripts)
    return " ".join(f"'sha256-{digest.decode()}'" for digest in digests)


def _page(frames: Sequence[Frame], language: Language) -> bytes:
    return replay_page.as_page(TITLE, frames, language) + ESCAPE.encode()


def _shortened(change: FileDiff) -> FileDiff:
    if (more := len(change.hunks) - MOST_LINES) <= 0:
        return change
    return replace(change, hunks=[*change.hunks[:MOST_LINES], b"@@ ... (%d) @@" % more])
