"""The Facilitator of These Cards Have Hearts."""
