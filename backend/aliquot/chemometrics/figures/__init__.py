"""Figures as data. The page draws them with Plotly, and `drawing` with Matplotlib."""
