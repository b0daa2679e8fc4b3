"""Guy 1984: correspondences from co-occurrence alone, whatever the symbols stand for."""
