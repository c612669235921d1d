"""Forest Shuffle: Dartmoor: grow a forest before winter comes."""
