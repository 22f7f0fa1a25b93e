# Writes results/sN.csv and site/cN.md for book.sh. It has its own random numbers, so that every awk
# writes the same book.
function random() {
    state = state * 16807 % 2147483647
    return state / 2147483647
}

function sentence(    count, text) {
    text = "The"
    for (count = 8 + int(random() * 10); count > 0; count--)
        text = text " " words[1 + int(random() * word_count)]
    return text
}

function number(index_,    a, b) {
    a = "config=c" index_ % 10
    b = "config=c" (index_ + 3) % 10
    if (index_ % 4 == 0) return "{{ ratio(" a ", " b ") }}"
    if (index_ % 4 == 1) return "{{ range(" a ") }}"
    return "{{ " (index_ < 10 ? "median" : "mean") "(" a ") }}"
}

function write_results(file,    config, sample) {
    print "config,sample,time (ms)" > file
    for (config = 0; config < 10; config++)
        for (sample = 1; sample <= 10; sample++)
            printf "c%d,%d,%.3f\n", config, sample, (config + 1) * (10 + random()) > file
    close(file)
}

function write_chapter(file, id,    paragraph, line) {
    printf "---\ntitle: Chapter %d\nselect: suite=s%d\nverified: 2026-01-01\n---\n", id, id > file
    for (paragraph = 0; paragraph < 20; paragraph++) {
        if (paragraph % 5 == 0) printf "\n## Part %s\n", words[1 + paragraph] > file
        printf "\n%s took %s.\n", sentence(), number(paragraph) > file
        for (line = 0; line < 3 + (paragraph % 4 == 0); line++)
            print sentence() (line == 1 ? " *here*." : line == 2 ? " in `code`." : ".") > file
        if (paragraph == 9) print "\n```{table}\nrows: config\n```" > file
    }
    close(file)
}

BEGIN {
    state = 1
    word_count = split("kernel guest sandbox container process memory latency scheduler measures " \
        "between without through slower faster system device virtual machine because although " \
        "overhead isolation interrupt filesystem network request throughput baseline and of the", words)
    for (id = 1; id <= chapters; id++) {
        write_results("results/s" id ".csv")
        write_chapter("site/c" id ".md", id)
    }
}
