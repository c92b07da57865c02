"""The build: one file a stage, each a map over shards or parts whose results are files in a work folder."""
