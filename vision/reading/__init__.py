"""One picture in, its dice out."""
