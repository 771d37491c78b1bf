"""The workbook runs the scenarios of a workspace."""
