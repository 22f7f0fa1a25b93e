#!/usr/bin/env bash
# usage: bench/speed/hugo.sh BOOK DIR
#
# Makes a Hugo site of a built book's chapters, with their numbers and tables typed in. Its layout is
# as bare as a page can be: the text, and links to the previous and the next.
set -euo pipefail
book=$1 site=$2
rm -rf "$site"
mkdir -p "$site/content" "$site/layouts/_default"
printf 'baseURL = "https://example.org/"\ntitle = "Speed"\ndisableKinds = ["taxonomy", "term"]\n' > "$site/config.toml"
cat > "$site/layouts/_default/single.html" << 'END'
<!DOCTYPE html>
<title>{{ .Title }}</title>
<h1>{{ .Title }}</h1>
{{ .TableOfContents }}{{ .Content }}
{{ with .Prev }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}
{{ with .Next }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}
END
cat > "$site/layouts/_default/list.html" << 'END'
<!DOCTYPE html>
<title>{{ .Title }}</title>
{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}
END
(cd "$book/_site" && awk -v content="$site/content/" '
    FNR == 1 {
        close(file)
        file = content FILENAME
        printf "---\ntitle: %s\n---\n", substr($0, 3) > file
        next
    }
    /^## Verification/ { nextfile }
    {
        gsub(/\]\([^)]*\)|\[/, "")
        print > file
    }' c[0-9]*.md)
