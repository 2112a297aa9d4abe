"""What happened in each Scene and Duel: worked out from the journal, and retold when it is asked for."""
