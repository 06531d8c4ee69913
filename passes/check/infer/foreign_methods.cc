#include "passes/check/infer/foreign_methods.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "passes/lib/diagnostics/hints.h"

namespace dawn::check {
namespace {

// Dawn's name, and the others.
constexpr std::pair<const char*, const char*> kSynonyms[] = {
    {"all", "every"},
    {"and_then", "then try flat_map"},
    {"any", "some"},
    {"at", "char_at get"},
    {"chars", "to_graphemes graphemes"},
    {"code", "ord"},
    {"contains", "includes has"},
    {"difference", "minus"},
    {"drop", "skip drop_start"},
    {"drop_while", "skip_while"},
    {"empty", "new"},
    {"ends_with", "endswith"},
    {"entries", "items iter into_iter to_list"},
    {"find_index", "position"},
    {"first", "head"},
    {"fixed", "to_fixed"},
    {"flatten", "flat concat"},
    {"fold", "fold_left reduce"},
    {"from", "from_list from_iter set dict"},
    {"get", "nth at"},
    {"has", "contains contains_key has_key includes"},
    {"index_of", "find index"},
    {"insert", "add set put"},
    {"insert_at", "insert"},
    {"is_digit", "isdigit is_numeric is_ascii_digit"},
    {"is_err", "is_error"},
    {"is_letter", "isalpha is_alphabetic"},
    {"is_space", "isspace is_whitespace"},
    {"last_index_of", "rfind"},
    {"len", "length size count"},
    {"lines", "splitlines"},
    {"map_err", "map_error"},
    {"map_values", "map"},
    {"max_by", "max_by_key"},
    {"min_by", "min_by_key"},
    {"ok_or", "to_result"},
    {"parse_float", "float to_float"},
    {"parse_int", "int to_int"},
    {"pow", "powf power"},
    {"remove", "delete discard"},
    {"replace", "replace_all"},
    {"reverse", "rev reversed to_reversed"},
    {"slice", "substring"},
    {"sort", "sorted to_sorted"},
    {"sort_by", "sort sorted to_sorted"},
    {"starts_with", "startswith"},
    {"to_float", "float"},
    {"to_int", "int"},
    {"to_list", "iter into_iter list"},
    {"to_lower", "lower lowercase to_lowercase to_lower_case"},
    {"to_string", "str string inspect repr"},
    {"to_upper", "upper uppercase to_uppercase to_upper_case"},
    {"trim", "strip"},
    {"trim_end", "rstrip trim_right"},
    {"trim_start", "lstrip trim_left"},
    {"unique", "distinct"},
    {"unwrap_or", "unwrap get_or_else or_else"},
    {"unwrap_or_else", "lazy_unwrap"},
    {"utf8", "as_bytes encode"},
    {"words", "split split_whitespace"},
};

constexpr char kNeverChanges[] = "a list never changes, so keep this new one";
constexpr char kNoIterators[] = "the functions of a list take and give lists";

constexpr Idiom kIdioms[] = {
    {"Option", "unwrap get", 1, "$0!", "it panics on `None`"},
    {"List", "push append add", 2, "$0 ++ [$1]", kNeverChanges},
    {"List", "unshift prepend", 2, "[$1, ..$0]", kNeverChanges},
    {"List", "extend concat chain", 2, "$0 ++ $1", kNeverChanges},
    {"List", "pop", 1, "@list.last($0)",
     "a list never changes, so `take` the rest"},
    {"List", "rest tail", 1, "@list.drop($0, 1)"},
    {"List", "iter into_iter collect to_vec to_list list cloned copied", 1,
     "$0", kNoIterators},
    {"List", "reduce", 3, "fold($0, $2, $1)"},
    {"List Set", "for_each each", 2, "for item in $0 { ... }"},
    {"Map", "for_each each", 2, "for (key, value) in $0 { ... }"},
    {"Map", "get get_or_default", 3, "@map.get($0, $1).unwrap_or($2)"},
    {"String", "concat append push_str", 2, "$0 ++ $1"},
    {"String", "parse", 1, "parse_int($0)", "there is also `parse_float`"},
    {"String", "to_owned as_str", 1, "$0", "there is one type of string"},
    {"Int", "max", 2, "if $0 > $1 { $0 } else { $1 }"},
    {"Int", "min", 2, "if $0 < $1 { $0 } else { $1 }"},
    {"Int", "range", 1, "range(0, $0)"},
    {"", "clone copy", 1, "$0", "a value never changes, so it needs no copy"},
    {"", "equals", 2, "$0 == $1"},
    {"", "assert_eq assert_equal", 2, "assert $0 == $1"},
};

// "index_of" for "indexOf".
std::string SnakeCase(absl::string_view name) {
  std::string snake;
  for (char c : name) {
    if (absl::ascii_isupper(c) && !snake.empty()) snake += '_';
    snake += absl::ascii_tolower(c);
  }
  return snake;
}

}  // namespace

std::vector<std::string> SynonymsOf(absl::string_view name) {
  std::string snake = SnakeCase(name);
  std::vector<std::string> synonyms;
  if (snake != name) synonyms.push_back(snake);
  for (const auto& [own, others] : kSynonyms) {
    if (IsAmong(snake, others)) synonyms.emplace_back(own);
  }
  return synonyms;
}

const Idiom* FindIdiom(absl::string_view type, absl::string_view name,
                       size_t argument_count) {
  std::string snake = SnakeCase(name);
  for (const Idiom& idiom : kIdioms) {
    if (idiom.argument_count == argument_count && IsAmong(snake, idiom.names) &&
        (*idiom.types == '\0' || IsAmong(type, idiom.types)))
      return &idiom;
  }
  return nullptr;
}

}  // namespace dawn::check
