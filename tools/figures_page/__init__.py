"""Makes the page of figures from measurements."""
