# bash completion for benchbook

_benchbook() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} at=1 options='' words=''
    while [ "${COMP_WORDS[at]-}" = -C ]; do
        at=$((at + 2))
    done
    # bash parts --format=csv into three words.
    if [ "$word" = = ] && [[ $before == --* ]]; then
        word=''
    elif [ "$before" = = ]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    COMPREPLY=()
    if [ "$at" -gt "$COMP_CWORD" ]; then
        return
    elif [ "$at" = "$COMP_CWORD" ] || [ "${COMP_WORDS[at]}" = help ]; then
        mapfile -t COMPREPLY < <(compgen -W '{{#commands}}{{name}} {{/commands}}help -C --help --version' -- "$word")
        return
    fi

    case ${COMP_WORDS[at]} in
{{#commands}}
    {{name}})
        options='{{#options}}--{{option}} {{/options}}--help'
        [ "$COMP_CWORD" != $((at + 1)) ] || words='{{words}}'
{{#options}}
{{#choices}}
        [ "$before" != --{{option}} ] || words='{{.}}'
{{/choices}}
{{/options}}
        ;;
{{/commands}}
    esac
    [[ $word != -* ]] || words=$options
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _benchbook benchbook
