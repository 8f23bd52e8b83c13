"""What each audit area plants, selects and files. Each public function is a node of the graph."""
