"""From the downloads to a prepared folder: `store` asks `worker` to `download` and `prepare`."""
