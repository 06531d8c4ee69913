#include "drivers/packages/manifest_editor.h"

#include <algorithm>
#include <map>
#include <sstream>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/status.h"
#include "passes/lib/base/text.h"
#include "passes/load/toml.h"

namespace dawn {
namespace {

std::string TomlString(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string Assignments(const EntryFields& fields,
                        const std::string& separator) {
  return absl::StrJoin(
      fields, separator, [](std::string* out, const auto& field) {
        absl::StrAppend(out, field.first, " = ", TomlString(field.second));
      });
}

std::string InlineValue(const EntryFields& fields) {
  return fields[0].first.empty() ? TomlString(fields[0].second)
                                 : "{ " + Assignments(fields, ", ") + " }";
}

bool IsSection(const toml::node* node) {
  return node != nullptr && node->is_table() && !node->as_table()->is_inline();
}

class Editor {
 public:
  explicit Editor(const std::string& text)
      : text_(text),
        line_end_(absl::StrContains(text, "\r\n") ? "\r\n" : "\n") {
    line_starts_.push_back(absl::StartsWith(text, "\xEF\xBB\xBF") ? 3 : 0);
    for (size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n') line_starts_.push_back(i + 1);
    }
    line_starts_.push_back(text.size());
  }

  std::string Set(const toml::table& root, const std::string& table,
                  const std::string& key, const EntryFields& fields) {
    const toml::node* old = root[table][key].node();
    bool wants_section = fields.size() > 1;
    if (old != nullptr && !IsSection(old)) {
      Replace(old->source(), InlineValue(fields));
    } else if (old != nullptr && wants_section) {
      UpdateSection(*old->as_table(), fields);
    } else if (wants_section) {
      AppendSection(table + "." + key, Assignments(fields, line_end_));
    } else {
      if (old != nullptr) RemoveSection(*old->as_table());
      AddLine(root[table].as_table(), table, key + " = " + InlineValue(fields));
    }
    std::stable_sort(
        edits_.begin(), edits_.end(),
        [](const Edit& a, const Edit& b) { return a.begin < b.begin; });
    std::string edited;
    size_t copied = 0;
    for (const Edit& edit : edits_) {
      if (edit.begin > copied)
        edited += text_.substr(copied, edit.begin - copied);
      if (edit.starts_line && !edited.empty() && edited.back() != '\n')
        edited += line_end_;
      edited += edit.text;
      copied = std::max(copied, edit.end);
    }
    return edited + text_.substr(copied);
  }

 private:
  struct Edit {
    size_t begin;
    size_t end;
    std::string text;
    bool starts_line = false;
  };

  // toml++ counts columns in code points.
  size_t OffsetOf(toml::source_position position) const {
    size_t offset = line_starts_[position.line - 1];
    for (uint32_t column = 1; column < position.column && offset < text_.size();
         ++column)
      NextCodePoint(text_, offset);
    return offset;
  }

  void Replace(const toml::source_region& region, std::string text) {
    edits_.push_back(
        {OffsetOf(region.begin), OffsetOf(region.end), std::move(text)});
  }

  void RemoveLine(uint32_t line) {
    edits_.push_back({line_starts_[line - 1], line_starts_[line]});
  }

  void InsertAt(size_t offset, const std::string& lines) {
    edits_.push_back({offset, offset, lines + line_end_, true});
  }

  void AppendSection(const std::string& header, const std::string& lines) {
    InsertAt(text_.size(),
             absl::StrCat(line_end_, "[", header, "]", line_end_, lines));
  }

  // Where a line goes that is to follow the table's own lines.
  size_t EndOf(const toml::table& table) const {
    uint32_t last = table.source().begin.line;
    for (const auto& [key, value] : table) {
      if (!IsSection(&value)) last = std::max(last, value.source().end.line);
    }
    return line_starts_[last];
  }

  void AddLine(const toml::table* table, const std::string& name,
               const std::string& line) {
    // A table that only `[table.key]` headers imply starts where one of them
    // does.
    bool has_header =
        table != nullptr && absl::c_none_of(*table, [&](const auto& entry) {
          return entry.second.source().begin.line == table->source().begin.line;
        });
    if (has_header) return InsertAt(EndOf(*table), line);
    AppendSection(name, line);
  }

  void UpdateSection(const toml::table& section, const EntryFields& fields) {
    for (const auto& field : fields) {
      if (const toml::node* old = section.get(field.first)) {
        Replace(old->source(), TomlString(field.second));
      } else {
        InsertAt(EndOf(section), Assignments({field}, ""));
      }
    }
    for (const auto& entry : section) {
      if (absl::c_none_of(fields, [&](const auto& field) {
            return entry.first == field.first;
          }))
        RemoveLine(entry.first.source().begin.line);
    }
  }

  void RemoveSection(const toml::table& section) {
    RemoveLine(section.source().begin.line);
    for (const auto& [key, value] : section)
      RemoveLine(key.source().begin.line);
  }

  const std::string& text_;
  std::string line_end_;
  std::vector<size_t> line_starts_;
  std::vector<Edit> edits_;
};

}  // namespace

absl::StatusOr<std::string> WithEntry(const std::string& text,
                                      const std::string& table,
                                      const std::string& key,
                                      const EntryFields& fields) {
  toml::parse_result before = toml::parse(text);
  if (!before)
    return Failure(
        "dawn.toml cannot be edited: save it with LF or CRLF line ends");
  std::string edited = Editor(text).Set(before.table(), table, key, fields);

  // TOML has more ways to write a table than the editor knows, so it is
  // checked.
  std::string line = key + " = " + InlineValue(fields);
  toml::table wanted = before.table();
  wanted.insert(table, toml::table());
  toml::parse_result entry = toml::parse(line);
  toml::parse_result after = toml::parse(edited);
  if (entry && after && wanted[table].is_table()) {
    entry.table()[key].visit([&](const auto& value) {
      wanted[table].as_table()->insert_or_assign(key, value);
    });
    if (after.table() == wanted) return edited;
  }
  return absl::UnavailableError(absl::StrCat(
      "`", table,
      "` is written in a form that cannot be extended: make it a `[", table,
      "]` section, or add this by hand: ", line));
}

std::string KeyOfValue(const std::string& text, const std::string& table,
                       const std::string& prefix) {
  toml::parse_result parsed = toml::parse(text);
  if (!parsed || !parsed.table()[table].is_table()) return "";
  for (const auto& [key, value] : *parsed.table()[table].as_table()) {
    if (absl::StartsWith(value.value_or(std::string()), prefix))
      return std::string(key.str());
  }
  return "";
}

}  // namespace dawn
