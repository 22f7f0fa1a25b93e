# The languages in which code is highlighted. Each stands under all the names that a fence may give.
#
#   keywords, constants   words
#   comments              "OPEN" runs to the end of the line, and "OPEN CLOSE" to its closing mark
#   strings               "QUOTE" or "OPEN CLOSE"; raw_ ones have no escapes, long_ ones span lines
#   characters            whether 'a' is a literal, though a lone ' is not
#   lines                 a style for each whole line that starts so; the first that fits is taken
#   word_marks            what a word may hold, beside letters, digits and _
#   key_marks             what follows a key
#   variable_marks        what starts a variable
#   bare_text             whether text needs no quotes, so that a quote within it means nothing
#   ignore_case           of keywords, which are then listed in small letters

sh bash zsh shell:
  keywords: >
    break case continue do done elif else esac exec exit export fi for function if in local readonly
    return set shift source then trap unset until while
  comments: "#"
  strings: '"'
  raw_strings: "'"
  word_marks: -./
  variable_marks: $

c h:
  keywords: >
    auto bool break case char const continue default do double else enum extern float for goto if
    inline int int8_t int16_t int32_t int64_t long register restrict return short signed size_t
    sizeof static struct switch typedef uint8_t uint16_t uint32_t uint64_t union unsigned void
    volatile while
  constants: NULL false true
  comments: [//, /* */]
  strings: '"'
  characters: true
  lines: {"#": key}

cpp c++ cc cxx hpp:
  keywords: >
    alignas auto bool break case catch char class co_await co_return concept const consteval
    constexpr continue decltype default delete do double else enum explicit extern final float for
    friend goto if inline int long mutable namespace new noexcept operator override private protected
    public requires return short signed size_t sizeof static static_assert static_cast struct switch
    template throw try typedef typename union unsigned using virtual void volatile while
  constants: NULL false nullptr this true
  comments: [//, /* */]
  strings: '"'
  long_raw_strings: R"( )"
  characters: true
  lines: {"#": key}

rust rs:
  keywords: >
    as async await bool break char const continue crate dyn else enum extern f32 f64 fn for i8 i16
    i32 i64 i128 if impl in isize let loop match mod move mut pub ref return Self static str struct
    super trait type u8 u16 u32 u64 u128 unsafe use usize where while
  constants: Err None Ok Some false self true
  comments: [//, /* */]
  long_strings: '"'
  long_raw_strings: ['r#" "#', 'r" "']
  characters: true
  lines: {"#[": key, "#![": key}

go golang:
  keywords: >
    any bool break byte case chan const continue default defer else error fallthrough float32
    float64 for func go goto if import int int32 int64 interface map package range return rune
    select string struct switch type uint uint32 uint64 var
  constants: false iota nil true
  comments: [//, /* */]
  strings: '"'
  long_raw_strings: "`"
  characters: true

python py python3:
  keywords: >
    and as assert async await break class continue def del elif else except finally for from global
    if import in is lambda nonlocal not or pass raise return try while with yield
  constants: False None True self
  comments: "#"
  long_strings: ['"""', "'''"]
  strings: ['"', "'"]
  lines: {"@": key}

javascript js mjs typescript ts:
  keywords: >
    async await break case catch class const continue default delete do else enum export extends
    finally for from function if import in instanceof interface let new of return static switch
    throw try typeof var void while yield
  constants: NaN false null super this true undefined
  comments: [//, /* */]
  long_strings: "`"
  strings: ['"', "'"]

java:
  keywords: >
    abstract assert boolean break byte case catch char class continue default do double else enum
    extends final finally float for if implements import instanceof int interface long native new
    package private protected public record return short static switch synchronized throw throws
    transient try var void volatile while
  constants: false null super this true
  comments: [//, /* */]
  long_strings: '"""'
  strings: '"'
  characters: true
  variable_marks: "@"

yaml yml:
  constants: false null true
  comments: "#"
  strings: '"'
  raw_strings: "'"
  word_marks: -./
  key_marks: ":"
  bare_text: true

json jsonc jsonl:
  constants: false null true
  comments: [//, /* */]
  strings: '"'
  key_marks: ":"

toml ini cfg fio:
  constants: false true
  comments: ["#", ";"]
  long_strings: '"""'
  strings: '"'
  raw_strings: "'"
  lines: {"[": keyword}
  word_marks: -./
  key_marks: "="
  bare_text: true

makefile make mk:
  keywords: define else endef endif export ifdef ifeq ifndef ifneq include override
  comments: "#"
  strings: '"'
  raw_strings: "'"
  word_marks: -./%
  key_marks: ":=?+"
  variable_marks: $
  bare_text: true

diff patch:
  word_marks: -.
  lines: {"+++ ": keyword, "--- ": keyword, "diff ": keyword, "@@": key, "+": added, "-": removed, "": context}

sql sqlite:
  keywords: >
    all alter and as asc between by case create cross delete desc distinct drop else end exists from
    group having in index inner insert integer into is join key left like limit not offset on or
    order outer over partition primary real select set table text then union update using values
    view when where with
  constants: false null true
  comments: [--, /* */]
  long_raw_strings: "'"
  raw_strings: '"'
  ignore_case: true
