"""What any front end needs to keep while an essay is revised. It has no Qt and loads no model."""
