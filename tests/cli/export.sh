# shellcheck shell=bash

mixed_book() {
    new_book
    put ../mixed.csv 'benchmark,file,status,value,unit' '=1+1,a,warmup,9,ms' '=1+1,a,ok,-1.5,ms' '=1+1,a,failed,7,ms' \
        '"x, y",b,ok,2,ms'
    ok collect ../mixed.csv --experiment mixed --date 2026-09-11
    commit=$(git rev-parse HEAD)
}

test_csv_has_every_sample_and_no_formula() {
    mixed_book
    ok export
    equal "$(head -n 1 "$OUT")" experiment,benchmark,metric,key.file,value,unit,status,reason,disturbed,pair,range_end,session,date,evidence,run,file,line,pointer,blob,commit,source_commit,source_dirty
    equal "$(wc -l < "$OUT")" 5
    has "$OUT" "mixed,'=1+1,time,a,-1.5,ms,ok," ',9,ms,warmup,' ',7,ms,dropped,' '"x, y"' \
        "mixed.csv,3,,$(git hash-object ../mixed.csv),$commit,"
}

test_json_and_sqlite_hold_text_as_it_is() {
    mixed_book
    ok export --format json file=a
    json '[.[] | [.keys.benchmark, .value, .status, .line]]' '[["=1+1",9,"warmup",2],["=1+1",-1.5,"ok",3],["=1+1",7,"dropped",4]]'
    json '.[0].commit' "$commit"
    ok export --format sqlite --out ../out/all.db
    equal "$(sqlite3 ../out/all.db "select benchmark, value, typeof(line), \"commit\" from samples where status = 'ok' and value < 0")" \
        "=1+1|-1.5|integer|$commit"
    ok export --format sqlite
    cmp "$OUT" ../out/all.db
}

test_go_text_keeps_series_and_sessions_apart() {
    mixed_book
    put ../more.csv 'benchmark,time (s),user (s),read (MB/s),write (MB/s)' 'a b,1.5,0.5,3.5,4.5' 'a_b,2.5,0.5,3.5,4.5'
    ok collect ../more.csv --experiment more --fact kernel=6.1 --date 2026-09-12
    ok export --format go
    has "$OUT" $'Benchmark=1+1/file=a\t1\t-1500000 ns/op' '# warmup, line 2: Benchmark' '# dropped, line 4: Benchmark' \
        'session: 2026-09-12' 'kernel: 6.1' $'BenchmarkA_b\t1\t1500000000 ns/op' $'\t500000000 user-ns/op'
    equal "$(grep -c ^Benchmark "$OUT")" 10
    equal "$(grep ^Benchmark "$OUT" | sed 's/\t1\t[^ ]*//' | sort | uniq -d)" ''
}

test_go_text_keeps_a_zero_in_its_series() {
    new_book
    put ../zero.csv 'time (s),user (s),read (MB/s)' 0,0,0 1.5,0.5,3.5
    ok collect ../zero.csv --experiment zero
    ok export --format go
    has "$OUT" $'\t0 sec/op' $'\t0 user-sec/op' $'\t0 B/s' $'\t500000000 user-ns/op' $'\t3.5 MB/s'
}

test_sessions_grown_logs_and_retractions() {
    new_book
    put ../log.csv 'time (s)' 1.5 2.5
    ok collect ../log.csv --experiment e --session one
    echo 3.5 >> ../log.csv
    ok collect ../log.csv --experiment e --session one
    put ../new.csv 'time (s)' 9.5
    ok collect ../new.csv --experiment e --session two --date 2026-09-12
    ok export --format json
    json '[.[].value]' '[1.5,2.5,3.5,9.5]'
    ok export --format json session=latest
    json '[.[].value]' '[9.5]'
    run=$(jq -r '.[0].run' "$OUT")
    ok retract "$run" --why 'a busy machine'
    ok export --format json
    json '[.[].value]' '[1.5,2.5,3.5]'
    has "$ERR" 'a busy machine'
    ok export --format json "run=$run"
    json '[.[] | [.status, .reason]]' '[["retracted","a busy machine"]]'
    fails 'no series matches' export experiment=f
    exits 2 export --format xml
}
