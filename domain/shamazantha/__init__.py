"""Shamazantha: I cut, you choose."""
