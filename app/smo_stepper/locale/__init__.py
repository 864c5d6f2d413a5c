"""The translations, and the development command that keeps them up to date."""
