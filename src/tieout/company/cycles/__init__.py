"""What happened: one module per business cycle. Each public function is a node of the graph."""
