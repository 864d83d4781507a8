"""Making pages and the offline app from the files in web/. It needs no server."""
