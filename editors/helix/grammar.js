// Dawn for tree-sitter: the tokens of passes/lib/lexer, nested by their brackets. It knows no more syntax than that, so
// half-written code keeps its colours.
/* global alias, choice, grammar, optional, prec, repeat, repeat1, seq, token */
"use strict";

const KEYWORDS =
  "let var type alias const pub match if else for while return break continue comptime trait impl effect not";
const OPERATORS = ">>> -> <- => |> || && == != <= >= << >> ++ .. = < > | ^ & + - * / % ~ ? !";
const NAME = /[\p{L}_][\p{L}\p{Nd}_]*/u;
const LOWER_NAME = /[\p{Ll}\p{Lt}\p{Lm}\p{Lo}_][\p{L}\p{Nd}_]*/u;
const EFFECT = seq(NAME, optional(seq(".", NAME)));
const DIGITS = /[0-9][0-9_]*/;
const EXPONENT = seq(/[eE][+-]?/, DIGITS);

/** A token that follows the last with no blank, and outranks all others there, even a comment. */
const adjacent = (/** @type {Rule} */ rule) => token.immediate(prec(1, rule));

module.exports = grammar({
  name: "dawn",
  extras: () => [/[ \t\r\uFEFF]/],

  rules: {
    module: ($) => repeat($._item),

    // Every item is named, even a line end, so that a query can ask what stands next to what.
    _item: ($) =>
      choice(
        $.newline, $.comment, $.doc_comment, $.use, $.function, $.keyword, $.boolean, $.name, $.upper_name, $.constant,
        $.effect, $.integer, $.float, $.character, $.string, $.raw_string, $.operator, $.separator, $.member,
        $.parentheses, $.brackets, $.braces,
      ),

    parentheses: ($) => seq("(", repeat($._item), ")"),
    brackets: ($) => seq("[", repeat($._item), "]"),
    braces: ($) => seq("{", repeat($._item), "}"),

    newline: () => "\n",
    doc_comment: () => /##[^\n]*/,
    comment: () => /#([^#\n][^\n]*)?/,

    use: ($) => prec.right(seq("use", optional(alias(/[\p{L}_][\p{L}\p{Nd}_/]*/u, $.path)))),
    function: ($) => prec.right(seq("fn", optional(alias($.name, $.declared)))),
    keyword: () => choice(...KEYWORDS.split(" ")),
    boolean: () => choice("true", "false"),

    // Of two tokens of one length, the earlier wins.
    constant: () => /\p{Lu}[\p{Lu}_][\p{Lu}0-9_]*/u,
    upper_name: () => /\p{Lu}[\p{L}\p{Nd}_]*/u,
    name: () => LOWER_NAME,
    // After a dot, even a keyword is a name.
    member: ($) => prec.right(seq(".", optional(alias(adjacent(LOWER_NAME), $.member_name)))),
    // A row in parentheses is empty or has a bar. In `f!(x)`, the `!` unwraps a value.
    effect: () => token(seq("!", choice(EFFECT, "()", seq("(", EFFECT, repeat1(seq(/ *\| */, EFFECT)), ")")))),

    integer: () => token(choice(/0[xX][0-9a-fA-F][0-9a-fA-F_]*/, /0[bB][01][01_]*/, DIGITS)),
    float: () => token(seq(DIGITS, choice(seq(".", DIGITS, optional(EXPONENT)), EXPONENT))),

    // A character or a short string that is not closed ends with its line.
    character: ($) => seq("'", repeat(choice(adjacent(/[^'\\\n]+|\\/), $.escape)), adjacent(/['\n]/)),
    raw_string: () => /`[^`]*`/,
    string: ($) =>
      choice(
        seq('"', repeat(choice(adjacent(/[^"\\$\n]+/), $._string_part)), adjacent(/["\n]/)),
        seq('"""', repeat(choice(adjacent(/[^"\\$]+|"/), $._string_part)), adjacent('"""')),
      ),
    _string_part: ($) => choice($.escape, $.interpolation, $.short_interpolation, adjacent(/[$\\]/)),
    escape: () => adjacent(/\\([ntr\\"'$]|u\{[0-9a-fA-F]+\})/),
    interpolation: ($) => seq(alias(adjacent("${"), "${"), repeat($._item), "}"),
    short_interpolation: () => adjacent(seq("$", NAME)),

    operator: () => token(choice(...OPERATORS.split(" "))),
    separator: () => /[,:;]/,
  },
});
