"""`fetch_preview`: the only code that opens a socket."""
