"""Fetches a hand-in from a git URL."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from kata.errors import KataError
from kata.process.child import Child, OutOfMemory, TimedOut
from kata.process.command_lines import located
from kata.text import _

CLONE_SECONDS = 120
# The workspace in the README.
EVERYONES_NAME = "my-poker"

FAILED = _("git could not clone it: {cause}")


def is_url(path: str) -> bool:
    return bool(re.match(r"(https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:", path))


def names(urls: Sequence[str]) -> dict[str, str]:
    """The owner of each, or else what tells it from the others. Never with credentials."""
    labels = {url: _labels(url) for url in urls}
    uses = Counter(label for its in labels.values() for label in set(its))
    return {
        url: next((label for label in its if uses[label] == 1), "/".join(its))
        for url, its in labels.items()
    }


def _labels(url: str) -> list[str]:
    address, branch = _address_and_branch(url)
    path = re.sub(r"^\w+://[^/]*|^[^/]*:", "", address).strip("/").removesuffix(".git")
    labels = unquote(path).rstrip("/").split("/")[-2:]
    # On a disk, the folder above is seldom an owner.
    if url.startswith("file:") and labels[-1] != EVERYONES_NAME:
        labels.reverse()
    return [*labels, branch] if branch else labels


def _address_and_branch(url: str) -> tuple[str, str]:
    """From URL#branch, or from a branch's page as a browser shows it."""
    page = re.fullmatch(r"(https?://[^/]+/[^/]+/[^#]+?)(?:/-)?/tree/([^#?]+?)/?(?:[#?].*)?", url)
    address, branch = page.groups() if page else url.partition("#")[::2]
    return address, unquote(branch)


def clone(url: str, folder: Path) -> None:
    # The facilitator's environment, as git needs their credentials and runs nobody's code.
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    address, branch = _address_and_branch(url)
    options = ["-q", "--depth=1", "-c", "core.symlinks=false"]
    if branch:
        options.append(f"--branch={branch}")
    command = ["git", "clone", *options, "--", address, folder.name]
    child = Child(located(command, folder.parent), folder.parent, environment)
    try:
        status, output = child.finish(CLONE_SECONDS)
    except (TimedOut, OutOfMemory) as error:
        raise KataError(FAILED.format(cause=_("it took too long"))) from error
    if status != 0:
        # Without what git quotes: the URL may hold a password, or a name that is to be hidden.
        cause = re.sub(r"'[^']*'", "...", output[0]) if output else status
        raise KataError(FAILED.format(cause=cause))
