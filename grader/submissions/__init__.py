"""From a folder or a platform's download to submissions. The originals are only ever read."""
