"""The pages of builds and workers."""
