"""The client's exports. Each public function is the CSV file of its name, and its parameters name nodes."""
