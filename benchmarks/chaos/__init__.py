"""Keeps games going while processes are killed and connections cut, then checks that nothing was lost."""
