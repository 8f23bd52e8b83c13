"""The scripted auditors of the field exam. They read the free binder, and the documents that they pay for."""
