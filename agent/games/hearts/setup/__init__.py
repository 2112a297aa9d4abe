"""From a table file or an empty start to the first Duel."""
