"""The games. `api` says what one is, and `registry` lists them."""
