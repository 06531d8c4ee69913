#include "passes/check/foreign/fallbacks.h"

#include <algorithm>

namespace dawn::check {

bool HasJavaForFallbacks(SyntaxNodes top_level) {
  return std::ranges::count(top_level, SyntaxKind::kUseJava,
                            &SyntaxNode::kind) > 0 &&
         std::ranges::any_of(top_level, [](const SyntaxNode* node) {
           if (!node->Is(SyntaxKind::kFunction)) return false;
           const SyntaxNode& body = FunctionSyntax(*node).body;
           return body.Is(SyntaxKind::kExtern) &&
                  ExternSyntax(body).fallback.present();
         });
}

}  // namespace dawn::check
