"""Recognises a file that looks like a key or a credential. kata neither records nor shares one."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from kata.project.files import FileKind, is_kind, is_test

# The patterns are matched against lower-case names and contents.
KEY_FILE = re.compile(
    r"id_(rsa|dsa|ecdsa|ed25519)(_\w+)?|(local_)?(secrets?|credentials?)(_local)?\.(py|rb|php|js|ts)"
    r"|.*\.(pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|env|tfvars|tfstate)"
)
# Code may well be about passwords or tokens, as an exercise often is. A data file holds them.
KEY_DATA = re.compile(r"credential|secret|passw(or)?d|service.?account|api.?keys?|^token\.|\.env\.")
# The forms in which well-known services issue their keys. Each is a pattern of its own, since a
# search for a fixed beginning is many times as fast.
ISSUED_KEYS = [
    re.compile(pattern)
    for pattern in (
        rb"private key(?: block)?-----",
        rb"akia(?<!\w....)[a-z2-7]{16}\b",  # Amazon
        rb"aiza(?<!\w....)[\w-]{35}",  # Google
        rb"gh[opsru]_[a-z0-9]{30}",  # GitHub
        rb"github_pat_\w{30}",
        rb"glpat-[\w-]{20}",  # GitLab
        rb"xox[abprs]-\d[\w-]{10}",  # Slack
        rb"k_live_[a-z0-9]{10}",  # Stripe
        rb"sk-(?<!\w...)(?=[\w-]*\d)[\w-]{16}",  # OpenAI and others
    )
]
# A word that is given a value, as in API_KEY = "…", "client_secret": "…" or password: '…'.
GIVEN = rb"""["']?(?:[ \t]*:[ \t]*\w+)?[ \t]*(?:=>|:=|[:=])[ \t]*["']"""
LETTERS_AND_DIGITS = rb"""(?=[^\s"']*\d)(?=[^\s"']*[a-z])"""
LONG_KEYS = [
    re.compile(word + GIVEN + LETTERS_AND_DIGITS + rb"""[^\s"']{20,}["']""")
    for word in (rb"key", rb"secret", rb"token")
]
# Tests make up short keys and passwords all the time, so these count only outside tests.
SHORT_KEYS = [
    *(
        re.compile(word + GIVEN + rb"""[^\s"'{$<]{8,}["']""")
        for word in (rb"api_?key", rb"secret_?key", rb"access_?(?:key|token)", rb"client_?secret")
    ),
    *(
        re.compile(word + GIVEN + LETTERS_AND_DIGITS + rb"""[^\s"'{$<\\\[]{6,}["']""")
        for word in (rb"passw(?:or)?d", rb"secret", rb"token")
    ),
    re.compile(rb"""://[^\s/:@"']+:[^\s/@"'{$<%]{4,}@"""),  # A password in an address.
]


@lru_cache(maxsize=4096)  # From one light to the next, nearly every file is the same.
def is_credential(name: str, data: bytes) -> bool:
    """Say whether a file's name or its contents give it away, as prod.env or API_KEY = "…" do."""
    last = PurePosixPath(name).name.lower()
    is_work = is_kind(name, FileKind.SOURCE | FileKind.BUILD_SETTINGS | FileKind.TEST)
    if KEY_FILE.fullmatch(last) or (KEY_DATA.search(last) and not is_work):
        return True
    text = data.lower()
    patterns = [*ISSUED_KEYS, *LONG_KEYS, *([] if is_test(name) else SHORT_KEYS)]
    return any(pattern.search(text) for pattern in patterns)
