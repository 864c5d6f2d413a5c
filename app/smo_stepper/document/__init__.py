"""What a user works on: points, settings and a place in the run."""
