<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for each in paths %}
{% for code in languages %}
  <url><loc>{{ address }}{{ address_in(code, each) }}</loc></url>
{% endfor %}
{% endfor %}
</urlset>
