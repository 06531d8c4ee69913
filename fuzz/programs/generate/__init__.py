"""Makes a well-typed program that ends, from a seed."""
