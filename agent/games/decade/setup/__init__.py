"""From a table file or an interview to the first arrival."""
