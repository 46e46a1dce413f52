"""The host names that a script can use."""

HOST_NAME = "sandbox"
# With these, glibc resolves the names of loopback, and knows at once that it can resolve no other.
NAME_FILES = {
    "/etc/hosts": f"127.0.0.1 localhost\n127.0.0.1 {HOST_NAME}\n::1 localhost\n".encode(),
    "/etc/nsswitch.conf": b"hosts: files\n",
}
