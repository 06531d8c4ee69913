"""Ways to start a program, each of which sets the scene for one layout or rewrite."""
