# benchbook beside its peers, on the workloads that bench/speed/run.sh generates in $SPEED. That also
# puts bench/speed/ on PATH.
experiment: speed
samples: 9
warmups: 1
record:
  peers: hugo version | cut -d ' ' -f 1,2; gnuplot --version; benchstat-version.sh
  compiler: readelf -p .debug_str "$(command -v benchbook)" | grep -m 1 -o 'GNU C.*\|clang version.*'
configurations:
  benchbook: {}
  hugo: {requires: command -v hugo || (echo hugo is absent from PATH; false)}
  benchstat: {requires: command -v benchstat || (echo benchstat is absent from PATH; false)}
  gnuplot: {}
benchmarks:
  cold:
    configs: [benchbook]
    prepare: cd "$SPEED/book" && settle.sh benchbook _site .benchbook
    command: benchbook build
    expect: built 1001 chapters
  hugo:
    configs: [hugo]
    prepare: cd "$SPEED/hugo" && settle.sh hugo public resources
    command: hugo --quiet
    collect: test -s public/c1000/index.html
  rebuild:
    configs: [benchbook]
    prepare: cd "$SPEED/edited" && settle.sh benchbook && echo 'Or {{ max(config=c1) }}.' >> site/c500.md
    command: benchbook build
    expect: built 1001 chapters
  audit:
    configs: [benchbook]
    prepare: cd "$SPEED/audited" && settle.sh benchbook
    command: benchbook audit
    expect: The audit passed
  diff:
    configs: [benchbook]
    prepare: cd "$SPEED/go" && settle.sh benchbook out
    command: benchbook diff 1.txt 2.txt > out
    collect: test "$(grep -c 'Case[0-9]' out)" -ge 25000
  benchstat:
    configs: [benchstat]
    prepare: cd "$SPEED/go" && settle.sh benchstat out
    command: benchstat 1.txt 2.txt > out
    collect: test "$(grep -c 'Case[0-9]' out)" -ge 25000
  no-charts:
    configs: [benchbook]
    prepare: cd "$SPEED/no-charts" && settle.sh benchbook _site .benchbook
    command: benchbook build
    expect: built 501 chapters
  charts:
    configs: [benchbook]
    prepare: cd "$SPEED/charts" && gnuplot --version > /dev/null && settle.sh benchbook _site .benchbook
    command: benchbook build
    expect: built 501 chapters
    collect: test -s _site/c500.chart-1.svg
  gnuplot:
    configs: [gnuplot]
    prepare: cd "$SPEED/gnuplot" && gnuplot --version > /dev/null && settle.sh gnuplot ./*.svg
    command: gnuplot -d charts.gp
    collect: test -s 500.svg
  large:
    configs: [benchbook]
    prepare: cd "$SPEED/large" && settle.sh benchbook _site .benchbook
    command: benchbook build
    expect: built 10001 chapters
  eval:
    configs: [benchbook]
    prepare: cd "$SPEED/large" && sync && benchbook eval 'median(suite=s1 config=c1)' > /dev/null
    command: benchbook eval 'ratio(suite=s5000 config=c3, suite=s5000 config=c1)'
    expect: ×
