#include "drivers/lsp/use_lines.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "drivers/lsp/import_edits.h"
#include "ir-schema/syntax/views.h"

namespace dawn {
namespace {

constexpr size_t kLineWidth = 120;

// A `use` or one of its names, with its comments.
struct Commented {
  void TakeCommentsOf(const Commented& other) {
    above.insert(above.end(), other.above.begin(), other.above.end());
    if (beside.empty()) {
      beside = other.beside;
    } else if (!other.beside.empty()) {
      above.push_back(other.beside);
    }
  }
  bool has_comments() const { return !above.empty() || !beside.empty(); }
  std::string Print(absl::string_view margin, absl::string_view text) const {
    std::string out;
    for (const std::string& line : above)
      absl::StrAppend(&out, margin, line, "\n");
    if (is_removed && !beside.empty())
      absl::StrAppend(&out, margin, beside, "\n");
    if (!is_removed)
      absl::StrAppend(&out, margin, text, beside.empty() ? "" : " ", beside,
                      "\n");
    return out;
  }

  // "use std/list as l", "use std/list" before a list, or "map as each".
  std::string code;
  std::vector<std::string> above;
  std::string beside;
  bool is_removed = false;
};

struct Use : Commented {
  // Java comes last, and a module before its names.
  std::tuple<bool, std::string, bool, std::string> key;
  bool lists_names = false;
  // One with no code holds the comments after the last.
  std::vector<Commented> items;
  // Serves for as long as its names stay as they are.
  std::string written;
};

struct Group {
  // Whole lines.
  Span span;
  std::vector<Use> uses;
};

// Sorts the names, and joins those that are the same. True if that changed
// nothing, and none is removed.
bool Arrange(std::vector<Commented>& items) {
  std::map<std::pair<bool, std::string>, Commented> sorted;
  for (const Commented& item : items) {
    auto [same, is_new] =
        sorted.try_emplace({item.code.empty(), item.code}, item);
    if (is_new) continue;
    same->second.TakeCommentsOf(item);
    same->second.is_removed &= item.is_removed;
  }
  std::vector<Commented> before = std::exchange(items, {});
  for (const auto& [key, item] : sorted) items.push_back(item);
  return std::ranges::equal(before, items, {}, &Commented::code,
                            &Commented::code) &&
         std::ranges::none_of(items, [](const Commented& item) {
           return item.is_removed && !item.code.empty();
         });
}

std::string PrintList(const Use& use) {
  std::string lines;
  if (std::ranges::any_of(use.items, &Commented::has_comments)) {
    for (const Commented& item : use.items)
      lines += item.Print("  ", item.code + ",");
    return absl::StrCat(use.code, ".{\n", lines, "}");
  }
  std::vector<std::string> names;
  for (const Commented& item : use.items) {
    if (!item.is_removed) names.push_back(item.code);
  }
  std::string line =
      absl::StrCat(use.code, ".{", absl::StrJoin(names, ", "), "}");
  if (line.size() <= kLineWidth) return line;
  line = " ";
  for (const std::string& name : names) {
    if (line.size() + name.size() + 2 > kLineWidth)
      lines += std::exchange(line, " ") + "\n";
    absl::StrAppend(&line, " ", name, ",");
  }
  return absl::StrCat(use.code, ".{\n", lines, line, "\n}");
}

std::string PrintUse(Use use) {
  if (!use.lists_names) return use.Print("", use.code);
  bool is_as_written = Arrange(use.items) && !use.written.empty();
  use.is_removed = std::ranges::all_of(use.items, &Commented::is_removed);
  if (!use.is_removed)
    return use.Print("", is_as_written ? use.written : PrintList(use));
  std::string comments = use.Print("", "");
  for (const Commented& item : use.items) comments += item.Print("", "");
  return comments;
}

// Moves each `use` into the first one of its kind.
void Merge(std::vector<Group>& groups) {
  std::map<decltype(Use::key), Use*> firsts;
  for (Group& group : groups) {
    for (Use& use : group.uses) {
      auto [entry, is_first] = firsts.emplace(use.key, &use);
      if (is_first) continue;
      Use& first = *entry->second;
      first.TakeCommentsOf(use);
      first.is_removed &= use.is_removed;
      first.items.insert(first.items.end(), use.items.begin(), use.items.end());
      first.written.clear();
      use = {};
      use.is_removed = true;
    }
  }
}

class Reader {
 public:
  Reader(const Module& module, int start, ImportTest is_unused)
      : module_(module),
        text_(module.source().text),
        lines_(module, start),
        start_(start),
        is_unused_(is_unused) {}

  std::vector<Group> Read() const {
    std::vector<Group> groups;
    int previous_end = start_;
    for (const SyntaxNode* node : module_.syntax.root->children) {
      int floor = std::exchange(previous_end, EndOfImport(*node));
      if (!node->Is(SyntaxKind::kUse) && !node->Is(SyntaxKind::kUseJava))
        continue;
      Span lines{lines_.LineStart(node->span.begin),
                 lines_.NextLine(previous_end)};
      absl::string_view rest = Stripped({previous_end, lines.end});
      // Only a text with errors has more than that on the line.
      if (Stripped({lines.begin, node->span.begin}) != "use" ||
          (!rest.empty() && rest[0] != '#'))
        continue;
      Use use = ReadUse(*node);
      use.beside = std::string(rest);
      lines.begin = ReadCommentsAbove(lines.begin, floor, use);
      if (groups.empty() || groups.back().span.end != lines.begin)
        groups.push_back({lines});
      groups.back().span.end = lines.end;
      groups.back().uses.push_back(std::move(use));
    }
    return groups;
  }

 private:
  absl::string_view Stripped(Span span) const {
    return absl::StripAsciiWhitespace(module_.TextOf(span));
  }

  // Gives where they begin. Those that open the file are the file's own.
  int ReadCommentsAbove(int line, int floor, Use& use) const {
    std::vector<std::string> comments;
    int top = line;
    while (top > start_) {
      Span above{lines_.LineStart(top - 1), top};
      if (above.begin < floor || Stripped(above).substr(0, 1) != "#") break;
      comments.emplace_back(Stripped(above));
      top = above.begin;
    }
    if (top == start_) return line;
    use.above.assign(comments.rbegin(), comments.rend());
    return top;
  }

  static std::string Renamed(Symbol name, const SyntaxNode& alias) {
    return alias.present() ? absl::StrCat(name.str(), " as ", alias.text.str())
                           : name.str();
  }

  Use ReadUse(const SyntaxNode& node) const {
    Use use;
    bool is_java = node.Is(SyntaxKind::kUseJava);
    use.written = absl::StrCat(
        "use ", module_.TextOf({node.span.begin, EndOfImport(node)}));
    use.lists_names = !is_java && UseSyntax(node).items.present();
    use.code = use.lists_names ? "use " + node.text.str() : use.written;
    use.key = {is_java, node.text.str(), use.lists_names, use.code};
    if (!use.lists_names) {
      use.is_removed = is_unused_(node, node);
      return use;
    }
    int done = node.span.end;
    for (const SyntaxNode* item : UseSyntax(node).items.children) {
      use.items.push_back({Renamed(item->text, UseItemSyntax(*item).alias)});
      use.items.back().is_removed = is_unused_(node, *item);
      ReadComments({done, item->span.begin}, use.items);
      done = EndOfImport(*item);
    }
    use.items.push_back({.is_removed = true});
    ReadComments({done, EndOfImport(node)}, use.items);
    return use;
  }

  // `gap` leads up to the last of `items`.
  void ReadComments(Span gap, std::vector<Commented>& items) const {
    bool is_beside = items.size() > 1;
    for (int at = gap.begin; at < gap.end; ++at) {
      if (text_[at] == '\n') is_beside = false;
      if (text_[at] != '#') continue;
      Span comment{at, lines_.NextLine(at) - 1};
      if (is_beside) {
        items[items.size() - 2].beside = std::string(Stripped(comment));
      } else {
        items.back().above.emplace_back(Stripped(comment));
      }
      at = comment.end - 1;
    }
  }

  const Module& module_;
  const std::string& text_;
  ImportEditor lines_;
  int start_;
  ImportTest is_unused_;
};

}  // namespace

std::string WithTidyUses(const Module& module, int start,
                         ImportTest is_unused) {
  const std::string& text = module.source().text;
  std::vector<Group> groups = Reader(module, start, is_unused).Read();
  Merge(groups);
  Edits edits;
  for (Group& group : groups) {
    std::ranges::stable_sort(group.uses, {}, &Use::key);
    Edit edit{group.span};
    for (const Use& use : group.uses) edit.text += PrintUse(use);
    if (edit.text == module.TextOf(edit.span)) continue;
    bool leaves_two_gaps =
        edit.text.empty() && text[edit.span.end] == '\n' &&
        (edit.span.begin < start + 2 || text[edit.span.begin - 2] == '\n');
    if (leaves_two_gaps) ++edit.span.end;
    edits.push_back(std::move(edit));
  }
  if (edits.empty()) return text;
  // A blank line keeps a comment from joining a doc.
  for (const auto& [before, after] :
       {std::pair("", ""), {"", "\n"}, {"\n", ""}, {"\n", "\n"}}) {
    Edits padded = edits;
    for (Edit& edit : padded)
      edit.text = absl::StrCat(before, edit.text, after);
    if (KeepsDocs(module, padded)) return Edited(text, padded);
  }
  return text;
}

}  // namespace dawn
