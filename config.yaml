title: The benchbook book
lang: en
