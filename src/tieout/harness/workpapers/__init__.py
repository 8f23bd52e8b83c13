"""The workpaper exams: `tieout/workpapers` and `tieout/review`."""
