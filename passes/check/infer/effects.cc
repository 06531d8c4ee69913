#include "passes/check/infer/effects.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/syntax/edition.h"
#include "passes/check/declare/handler_hint.h"

namespace dawn::check {

void Perform(Context& context, Row row, Span span, Phrase source) {
  // From the inside out, each handler takes its own effect, and the first real
  // function takes what is left.
  for (size_t i = context.frames.size(); i-- > 0 && !row.empty();) {
    Frame& frame = context.frames[i];
    if (frame.kind == Frame::Kind::kHandlerRest) {
      // An unknown effect may have been any of them.
      row.labels.RemoveIf([&](Symbol label) {
        return label == frame.effect || frame.effect.empty();
      });
      frame.performed.Add(row);
      continue;
    }
    // An arm runs where its handler is installed.
    if (frame.kind != Frame::Kind::kHandlerArm) row = Captured(context, row, i);
    frame.performed.Add(row);
    if (frame.allowed)
      CheckAllowed(context, frame, *frame.allowed, row, span, source);
    if (frame.kind != Frame::Kind::kHandlerArm) return;
  }
}

void CheckAllowed(Context& context, const Frame& frame, Row& allowed,
                  const Row& row, Span span, Phrase source) {
  context.solver.Close(row);
  Row excess = context.solver.Resolve(row).Without(allowed);
  // A signature's evidence comes from its variables, whatever its row says.
  if (allowed.io && (frame.kind == Frame::Kind::kBody ||
                     context.module.Has(Feature::kIoCoversVariables)))
    excess.parameters.RemoveIf([&](int index) {
      return !context.generics.effects[index].is_associated();
    });
  if (excess.empty()) return;
  std::string effects = Print(excess, context.generics).substr(1);
  Diagnostic& error =
      Error(context, Code::kUndeclaredEffect, span, source.str(), " performs `",
            effects, "`, but ", frame.owner.str(),
            frame.kind == Frame::Kind::kComptime ? " must be pure"
            : frame.is_staged() ? " may perform only what its impl declares"
                                : " does not declare it");
  if (frame.kind != Frame::Kind::kComptime && !frame.is_staged()) {
    bool can_declare =
        !frame.is_test && (excess.labels.empty() || !frame.is_main);
    error.hint =
        can_declare ? absl::StrCat("add `", effects, "` to the signature") : "";
    if (!excess.labels.empty())
      absl::StrAppend(&error.hint, can_declare ? ", or " : "",
                      HowToHandle(context.module, excess,
                                  Row{.io = allowed.io || excess.io,
                                      .labels = allowed.labels}));
  }
  // The signature is the one mistake, however many calls show it.
  allowed.Add(excess);
}

Row Captured(const Context& context, Row row, size_t frame) {
  if (!context.module.Has(Feature::kClosuresKeepHandlers)) return row;
  while (frame-- > 0) {
    const Frame& outer = context.frames[frame];
    if (outer.kind != Frame::Kind::kHandlerRest) continue;
    size_t before = row.labels.size();
    row.labels.RemoveIf([&](Symbol label) { return label == outer.effect; });
    if (row.labels.size() < before) row.Add(outer.arms_perform);
  }
  return row;
}

// A closure that is called there may have kept the handlers of the signature,
// which no handler in between can answer for.
void KeepDeclaredLabels(Context& context, const Row& row) {
  Row labels{.labels = row.labels};
  Row declared =
      labels.Without(labels.Without(context.frames[0].allowed.value_or(Row())));
  auto frame = std::find_if(
      context.frames.rbegin(), context.frames.rend(),
      [](const Frame& one) { return one.kind != Frame::Kind::kHandlerRest; });
  frame->performed.Add(declared);
}

}  // namespace dawn::check
