#include "drivers/lsp/edit.h"

#include "absl/strings/str_cat.h"

namespace dawn {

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
