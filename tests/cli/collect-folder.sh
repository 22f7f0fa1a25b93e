# shellcheck shell=bash

test_scripts_and_settings_in_a_folder_give_no_samples() {
    new_book
    mkdir r
    put r/plot.py 'import sys' 'timeout=1.5' 'time=3'
    put r/Makefile 'runs=3' 'all:'
    put r/job.fio '[global]' 'runtime=60s'
    put r/cmdline 'console=ttyS0 panic=1'
    put r/daemon.log 'level=info msg=up pid=12' 'level=info msg=down pid=12'
    put r/versus.txt ',sec/op,CI,sec/op,CI' 'Encode,1.7,1%,1.4,1%'
    put r/README.md 'n=10' '' '| tool | time (ms) |' '|--|--|' '| a | 1.5 |'
    put r/counts.log ops=100 ops=102
    put r/once.log 'booting' 'ready_ms=12'
    ok collect r --experiment x
    has "$ERR" 'r/cmdline: warning: left out, since it does not look like results'
    lacks "$ERR" 'kv results too'
    is 'count(metric=ops) + count(metric=ready_ms) + count(tool=a)' 4
    [ "$(find data -type f | grep -cE 'plot|Makefile|job|cmdline|daemon|versus')" = 0 ]
    ok collect r/cmdline --experiment y
    is 'count(metric=panic)' 1
}

test_exclude_gets_past_a_file_that_stops_the_import() {
    new_book
    mkdir -p r/old
    put r/bold.csv 'name,time (ms)' a,1
    put r/old/t.csv 'name,time (ms)' a,100
    put r/notes.csv 'name,time (ms)' a,1 a,2 a,1x2
    fails "--exclude 'notes.csv'" collect r --experiment x
    ok collect r --experiment x --exclude 'note*' --exclude old
    is 'count(name=a)' 1
}

test_a_point_among_semicolons_may_mark_thousands() {
    new_book
    put mixed.csv 'name;time (ms)' 'a;1.234' 'a;987'
    fails 'its point may mark decimals or thousands' collect mixed.csv --experiment x
    ok collect mixed.csv --experiment x --decimal comma
    is 'max(experiment=x) / min(experiment=x) > 1.25 and max(experiment=x) / min(experiment=x) < 1.26' true
    put even.csv 'name;time (ms)' 'a;1.234' 'a;2.000'
    ok collect even.csv --experiment y
    has "$ERR" 'if it marks thousands, pass --decimal comma'
}

test_a_sample_after_a_root_prompt_is_not_lost_in_silence() {
    new_book
    put serial.log 'bench=a time=1.5' '/ # bench=a time=3.5'
    ok collect serial.log --experiment x
    has "$ERR" 'line 2'
}
