"""A watcher that gives kitty another host name than the machine's, so that the far end of a loopback ssh is remote."""

import socket

socket.gethostname = lambda: "laptop"
