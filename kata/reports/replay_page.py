"""A replay becomes one page that needs no network, alone or packed inside a review's page.

The review's own page gets its Jinja environment from `templates` here too.
"""

import base64
import gzip
import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import jinja2
from markupsafe import Markup, escape

from kata.history.diffs import FileDiff, Frame
from kata.reports import replay
from kata.reports.encoding import inert
from kata.text import Language, Text, _

TITLE = _("The team's lights")
MOST_LINES = 400
# The review's page cannot look inside the iframe, so it is told of Escape and of the light shown.
TELL_THE_REVIEW = """<script>
addEventListener("shown", () => parent.postMessage({ light: frames[current].dataset.number }, "*"));
addEventListener("keydown", (event) => event.key === "Escape" && parent.postMessage("back", "*"));
</script>"""


def replay_page(
    title: Text, frames: Sequence[Frame], language: Language, is_worked: bool = False
) -> bytes:
    name = "demonstration.html.jinja" if is_worked else "replay.html.jinja"
    template = _replay_templates(language).get_template(name)
    return template.render(title=title, frames=frames).encode()


@cache  # A review has a replay for each team, and compiling takes longer than rendering.
def _replay_templates(language: Language) -> jinja2.Environment:
    return templates(language, replay=replay)


def templates(language: Language, **shared: object) -> jinja2.Environment:
    """Return the pages' templates, in which all that is printed stays text."""

    def finalize(value: object) -> object:
        """Put a value in the page's language and make it inert, before it is escaped."""
        if isinstance(value, Markup):
            return value
        return inert(value[language] if isinstance(value, Text) else str(value))

    def prose(message: Text) -> Markup:
        """Set in code type what a message has between backticks."""
        escaped = str(escape(finalize(message)))
        return Markup(re.sub("`([^`\n]+)`", r"<code>\1</code>", escaped))

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("kata.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"_": _, "language": language, "prose": prose, **shared}
    return environment


def packed_replay(frames: Sequence[Frame], language: Language) -> str:
    """Return the page compressed, to lie inside a review's page until a light is clicked."""
    shown = [replace(f, changes=f.changes and list(map(_shortened, f.changes))) for f in frames]
    return base64.b64encode(gzip.compress(_page(shown, language), 6, mtime=0)).decode()


@cache
def allowed_scripts(own: str) -> str:
    """Return the hashes of a review's script and the replay's, for its security policy.

    An iframe inherits the policy of the page around it.
    """
    scripts = [own, *re.findall("<script>(.*?)</script>", _page([], "en").decode(), re.DOTALL)]
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()) for script in scripts)
    return " ".join(f"'sha256-{digest.decode()}'" for digest in digests)


def _page(frames: Sequence[Frame], language: Language) -> bytes:
    return replay_page(TITLE, frames, language) + TELL_THE_REVIEW.encode()


def _shortened(change: FileDiff) -> FileDiff:
    if (more := len(change.lines) - MOST_LINES) <= 0:
        return change
    return replace(change, lines=[*change.lines[:MOST_LINES], f"@@ ... ({more}) @@"])
