"""Whether saves survive being killed, and what a long history costs."""
