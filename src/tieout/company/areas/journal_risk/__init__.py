"""Journal risk: entries by which management overrides its controls, among odd but innocent ones."""
