"""The site's addresses. Each module has a `routes` table, which app.py adds."""
