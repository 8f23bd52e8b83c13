"""One package for each audit area, named for its task. Each public function is a node of the graph.

`misstated` plants what is wrong, `answers` computes what a key needs, and `papers` files the documents and
settles what only they show. An area's further modules each hold one procedure or one industry.
"""
