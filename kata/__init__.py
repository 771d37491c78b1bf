"""The `kata` command: runs the workbook and checks solutions."""
