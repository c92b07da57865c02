"""The review page: one HTML file in which a person looks a dictionary over and corrects it."""

from acrofast.report.page import write_report

__all__ = ["write_report"]
