"""Renature: dominoes along a brook, and majorities of plants on its banks."""
