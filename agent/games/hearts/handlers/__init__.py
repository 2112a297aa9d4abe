"""What players can ask for in Hearts."""
