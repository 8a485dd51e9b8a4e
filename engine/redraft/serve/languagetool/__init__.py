"""LanguageTool's HTTP protocol, which many editors speak. Nothing here knows of sockets or models."""
