# benchbook beside its peers, on the workloads that bench/speed/run.sh generates in $SPEED.
experiment: speed
samples: 5
warmups: 1
record:
  peers: hugo version | cut -d ' ' -f 1,2; gnuplot --version; bench/speed/benchstat-version.sh
configurations:
  benchbook: {}
  hugo: {requires: command -v hugo || (echo hugo is absent from PATH; false)}
  benchstat: {requires: command -v benchstat || (echo benchstat is absent from PATH; false)}
  gnuplot: {}
benchmarks:
  cold:
    configs: [benchbook]
    prepare: cd "$SPEED/book" && rm -rf _site .benchbook && sync
    command: benchbook build
    expect: built 1001 chapters
  hugo:
    configs: [hugo]
    prepare: cd "$SPEED/hugo" && rm -rf public resources && sync
    command: hugo --quiet
    collect: test -s public/c1000/index.html
  rebuild:
    configs: [benchbook]
    prepare: cd "$SPEED/edited" && sync && echo One more line. >> site/c500.md
    command: benchbook build
    expect: built 1001 chapters
  audit:
    configs: [benchbook]
    prepare: cd "$SPEED/audited"
    command: benchbook audit
    expect: The audit passed
  diff:
    configs: [benchbook]
    prepare: cd "$SPEED"
    command: benchbook diff 1.txt 2.txt > diff.out
  benchstat:
    configs: [benchstat]
    prepare: cd "$SPEED"
    command: benchstat 1.txt 2.txt > benchstat.out
  no-charts:
    configs: [benchbook]
    prepare: cd "$SPEED/no-charts" && rm -rf _site .benchbook && sync
    command: benchbook build
    expect: built 501 chapters
  charts:
    configs: [benchbook]
    prepare: cd "$SPEED/charts" && rm -rf _site .benchbook && sync
    command: benchbook build
    expect: built 501 chapters
  gnuplot:
    configs: [gnuplot]
    prepare: cd "$SPEED/gnuplot" && rm -f *.svg && sync
    command: gnuplot -d charts.gp
    collect: test -s 500.svg
  large:
    configs: [benchbook]
    prepare: cd "$SPEED/large" && rm -rf _site .benchbook && sync
    command: benchbook build
    expect: built 10001 chapters
  eval:
    configs: [benchbook]
    prepare: cd "$SPEED/large" && sync && benchbook eval 'median(suite=s1 config=c1)'
    command: benchbook eval 'ratio(suite=s5000 config=c3, suite=s5000 config=c1)'
