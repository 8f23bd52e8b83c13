"""The nodes of a maker of machined parts."""
