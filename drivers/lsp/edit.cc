#include "drivers/lsp/edit.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace dawn {

Edits Joined(Edits first, const Edits& second) {
  first.insert(first.end(), second.begin(), second.end());
  std::ranges::stable_sort(first, {},
                           [](const Edit& edit) { return edit.span.begin; });
  Edits joined;
  for (const Edit& edit : first) {
    if (joined.empty() || joined.back().span.begin != edit.span.begin) {
      joined.push_back(edit);
      continue;
    }
    joined.back().span.end = std::max(joined.back().span.end, edit.span.end);
    joined.back().text += edit.text;
  }
  return joined;
}

std::string Edited(absl::string_view text, const Edits& edits) {
  std::string out;
  int done = 0;
  for (const Edit& edit : edits) {
    absl::StrAppend(&out, text.substr(done, edit.span.begin - done), edit.text);
    done = edit.span.end;
  }
  absl::StrAppend(&out, text.substr(done));
  return out;
}

int Moved(int offset, const Edits& edits) {
  int shift = 0;
  for (const Edit& edit : edits) {
    if (edit.span.end > offset) break;
    shift +=
        static_cast<int>(edit.text.size()) - edit.span.end + edit.span.begin;
  }
  return offset + shift;
}

}  // namespace dawn
