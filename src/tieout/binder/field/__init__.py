"""The field company's free binder, and the evidence that can be bought."""
