; No node gets two kinds of colour, as versions of Helix differ on which would win.

(comment) @comment.line
(doc_comment) @comment.line.documentation

[(string) (raw_string)] @string
(character) @constant.character
(escape) @constant.character.escape
(interpolation ["${" "}"] @punctuation.special)
(short_interpolation) @punctuation.special
(integer) @constant.numeric.integer
(float) @constant.numeric.float
(boolean) @constant.builtin.boolean

(keyword) @keyword
"fn" @keyword.function
"use" @keyword.control.import
((path) @namespace (#not-eq? @namespace "java"))
((path) @keyword.control.import (#eq? @keyword.control.import "java"))

(declared) @function
(upper_name) @type
(constant) @constant
(effect) @type.effect
((name) @function . (parentheses) (#not-any-of? @function "assert" "in"))
((member (member_name) @function) . (parentheses))

(operator) @operator
(separator) @punctuation.delimiter
(member "." @punctuation.delimiter)
(parentheses ["(" ")"] @punctuation.bracket)
(brackets ["[" "]"] @punctuation.bracket)
(braces ["{" "}"] @punctuation.bracket)

; Without a capture of its own, a name would have the colour of the string around it.
(interpolation) @variable

; Each of these is a plain name in any other place.
((name) @keyword . (name) @_next
  (#any-of? @keyword "test" "with" "resume" "as")
  (#not-any-of? @_next "in" "handle"))
((name) @keyword . [(upper_name) (constant)] (#any-of? @keyword "test" "as" "derive"))
((name) @keyword . [(string) (raw_string)] (#eq? @keyword "test"))
((name) @keyword . (name) @keyword.control (#eq? @keyword "with") (#eq? @keyword.control "handle"))
((name) @keyword . (name) @keyword.control (#eq? @keyword "extern") (#eq? @keyword.control "c"))
((name) @keyword . (operator) @operator (#eq? @keyword "with") (#eq? @operator "<-"))
((name) @keyword . (keyword) @keyword.storage (#any-of? @keyword "opaque" "ctl") (#any-of? @keyword.storage "type" "effect"))
((name) @keyword . (operator) @operator (#any-of? @keyword "assert" "in") (#any-of? @operator "-" "~"))
((name) @keyword
  .
  [(name) (upper_name) (constant) (keyword) (boolean) (integer) (float) (character) (string) (raw_string)
   (parentheses) (brackets) (braces)]
  (#any-of? @keyword "assert" "in"))
((keyword) @keyword.storage . (parentheses (name) @keyword) (#eq? @keyword.storage "pub"))
