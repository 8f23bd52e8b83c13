"""The nodes of both industries. A module named `*_cases` lays out the oddities of its cycle."""
