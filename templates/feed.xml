<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{lang}}">
<id>{{home}}</id>
<title>{{book}}</title>
{{#description}}
<subtitle>{{.}}</subtitle>
{{/description}}
<updated>{{updated}}</updated>
<author><name>{{author}}</name></author>
<link rel="self" type="application/atom+xml" href="{{home}}feed.xml"/>
<link rel="alternate" type="text/html" href="{{home}}"/>
{{#entries}}
<entry>
<id>{{url}}</id>
<title>{{title}}</title>
<updated>{{updated}}</updated>
{{#author}}
<author><name>{{.}}</name></author>
{{/author}}
<link rel="alternate" type="text/html" href="{{url}}"/>
{{#summary}}
<summary>{{.}}</summary>
{{/summary}}
</entry>
{{/entries}}
</feed>
