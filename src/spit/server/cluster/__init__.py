"""Several nodes on one PostgreSQL database, acting as one site. See docs/hosts/cluster.md."""
