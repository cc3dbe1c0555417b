"""The SSH transport. Nothing outside this package imports asyncssh."""
