<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{{#pages}}
<url><loc>{{url}}</loc>{{#updated}}<lastmod>{{.}}</lastmod>{{/updated}}</url>
{{/pages}}
</urlset>
