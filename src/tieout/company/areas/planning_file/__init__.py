"""The planning file and the client's standing records, which every area uses."""
