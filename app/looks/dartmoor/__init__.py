"""How Dartmoor looks: its picture, its page script and its guide."""
