"""The pause, the X-card and "forget that". They see every line first."""
