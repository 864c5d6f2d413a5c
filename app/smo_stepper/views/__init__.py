"""The plots and panels. Each draws a Frame, knows no other view, and reports intentions by signal."""
