"""The documents that can be bought. Each is made from the fact tables alone, when it is asked for."""
