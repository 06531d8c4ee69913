// What a call performs, and whether it may (spec 6).
#include <algorithm>

#include "absl/strings/ascii.h"
#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {

// In edition 0.67 a closure keeps the handlers around it, so its row has what
// their arms perform instead of their effects.
Row BodyChecker::Captured(Row row, size_t frame) const {
  while (module_.is_old_edition() && frame-- > 0) {
    const Frame& outer = frames_[frame];
    if (outer.kind == Frame::Kind::kHandlerRest &&
        std::erase(row.labels, outer.effect) > 0)
      row.Add(outer.arms_perform);
  }
  return row;
}

// A closure that is called there may have kept the handlers of the signature,
// which no handler in between can answer for.
void BodyChecker::KeepDeclaredLabels(const Row& row) {
  Row labels{.labels = row.labels};
  Row declared =
      labels.Without(labels.Without(frames_[0].allowed.value_or(Row())));
  auto frame = std::find_if(
      frames_.rbegin(), frames_.rend(),
      [](const Frame& one) { return one.kind != Frame::Kind::kHandlerRest; });
  frame->performed.Add(declared);
}

void BodyChecker::Perform(Row row, Span span, absl::string_view source) {
  for (size_t i = frames_.size(); i-- > 0 && !row.empty();) {
    Frame& frame = frames_[i];
    if (frame.kind == Frame::Kind::kHandlerRest) {
      // An unknown effect may have been any of them.
      std::erase_if(row.labels, [&](Symbol label) {
        return label == frame.effect || frame.effect.empty();
      });
      frame.performed.Add(row);
      continue;
    }
    // An arm runs where its handler is installed.
    if (frame.kind != Frame::Kind::kHandlerArm) row = Captured(row, i);
    frame.performed.Add(row);
    if (frame.allowed) CheckAllowed(frame, *frame.allowed, row, span, source);
    if (frame.kind != Frame::Kind::kHandlerArm) return;
  }
}

void BodyChecker::CheckAllowed(const Frame& frame, Row& allowed, const Row& row,
                               Span span, absl::string_view source) {
  solver_.Close(row);
  Row excess = solver_.Resolve(row).Without(allowed);
  // A signature's evidence comes from its variables, whatever its row says.
  if (allowed.io &&
      (frame.kind == Frame::Kind::kBody || module_.is_old_edition()))
    std::erase_if(excess.parameters, [&](int index) {
      return !generics_.effects[index].is_associated();
    });
  if (excess.empty()) return;
  std::string effects = Print(excess, generics_).substr(1);
  Diagnostic& error =
      Error(Code::kUndeclaredEffect, span, source, " performs `", effects,
            "`, but ", frame.owner,
            frame.kind == Frame::Kind::kComptime ? " must be pure"
            : frame.is_staged() ? " may perform only what its impl declares"
                                : " does not declare it");
  if (frame.kind != Frame::Kind::kComptime && !frame.is_staged()) {
    bool can_declare =
        frame.kind != Frame::Kind::kBody ||
        (!in_test_ && (excess.labels.empty() || frame.owner != "`main`"));
    error.hint =
        can_declare ? absl::StrCat("add `", effects, "` to the signature") : "";
    if (!excess.labels.empty())
      absl::StrAppend(&error.hint, can_declare ? ", or " : "",
                      HowToHandle(excess.labels[0]));
  }
  // The signature is the one mistake, however many calls show it.
  allowed.Add(excess);
}

std::string BodyChecker::HowToHandle(Symbol effect) {
  std::string name(ShortName(effect));
  if (effect == std_names::kMem)
    return "run it under `mem.with_mem(() => ...)`";
  if (ModuleOf(effect) != Symbol("std:io"))
    return absl::StrCat("handle it with `with handle ", name, " { ... }`");
  return absl::StrCat(
      "run it under `io.with_", absl::AsciiStrToLower(name),
      "_real(() => ...)`; with `--edition 0.67`, `!io` covers it");
}

}  // namespace dawn
