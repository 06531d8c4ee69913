// What the tree-sitter command gives to grammar.js, as far as it is used.
type Rule = string | RegExp | { type: string };
type Rules = Record<string, Rule>;

declare const module: { exports: unknown };
declare function grammar(parts: {
  name: string;
  extras: () => Rule[];
  rules: Record<string, ($: Rules) => Rule>;
}): unknown;
declare function seq(...rules: Rule[]): Rule;
declare function choice(...rules: Rule[]): Rule;
declare function repeat(rule: Rule): Rule;
declare function repeat1(rule: Rule): Rule;
declare function optional(rule: Rule): Rule;
declare function alias(rule: Rule, name: Rule): Rule;
declare const token: { (rule: Rule): Rule; immediate(rule: Rule): Rule };
declare const prec: { (level: number, rule: Rule): Rule; right(rule: Rule): Rule };
