"""What a group takes home: a chronicle or an episode guide, and the transcript."""
