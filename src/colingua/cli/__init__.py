"""The colingua command: arguments and printing only."""
