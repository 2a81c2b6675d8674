"""Each mode's own pages. Their templates and scripts are under the same names."""
