"""Types of the native engine: one file for each file in csrc/bindings."""
