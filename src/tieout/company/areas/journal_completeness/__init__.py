"""Journal completeness: the export that the client gives the auditor, against the journal that it keeps."""
