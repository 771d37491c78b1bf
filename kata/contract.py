"""Names that people script against."""

ADAPTER = "adapter.py"
JSON_FORMAT = 1
