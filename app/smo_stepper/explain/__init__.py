"""What there is to show and say about a moment of a run. Nothing here draws."""
