"""The desktop program: it wires a Workspace and its Player to the views."""
