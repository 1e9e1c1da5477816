"""Language codes, and the URIEL and MTVEC tables."""
