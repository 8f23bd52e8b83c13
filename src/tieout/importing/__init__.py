"""`tieout import`: from a firm's template and a completed copy to a task, a rubric and an engagement."""
