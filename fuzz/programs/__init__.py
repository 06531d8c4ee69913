"""Random Dawn programs, and the check that every backend runs them right."""
