"""Facts to documents: PDF, XLSX, CSV and DOCX."""

from tieout.binder.rendering import render

__all__ = ["render"]
