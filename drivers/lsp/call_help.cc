#include <algorithm>

#include "drivers/analysis/describe.h"
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/completion.h"
#include "drivers/lsp/cursor.h"
#include "drivers/lsp/navigation.h"

namespace dawn {
namespace {

struct OpenCall {
  // The indexes of the callee's name, and of the current argument's first
  // token.
  size_t name;
  size_t argument;
  size_t commas = 0;
};

// The innermost call, or record literal, that the cursor is among the arguments
// of.
std::optional<OpenCall> FindOpenCall(const Cursor& cursor) {
  const std::vector<Token>& tokens = cursor.tokens;
  auto opener =
      std::find_if(cursor.open.rbegin(), cursor.open.rend(), [&](size_t index) {
        if (index == 0 || (index > 1 && tokens[index - 2].Is("fn")))
          return false;
        TokenKind callee = tokens[index - 1].kind;
        return tokens[index].Is("(")
                   ? callee == TokenKind::kName ||
                         callee == TokenKind::kUpperName
                   : tokens[index].Is("{") && callee == TokenKind::kUpperName;
      });
  if (opener == cursor.open.rend()) return std::nullopt;
  OpenCall call{*opener - 1, *opener + 1};
  int depth = 0;
  for (size_t i = call.argument; i < tokens.size(); ++i) {
    if (tokens[i].opens()) ++depth;
    if (tokens[i].closes()) --depth;
    if (depth > 0 || !tokens[i].Is(",")) continue;
    ++call.commas;
    call.argument = i + 1;
  }
  return call;
}

// The arguments that stand before the name: a receiver, and what is piped in.
size_t LeadingArguments(const Cursor& cursor, size_t name, const Module& module,
                        bool takes_receiver) {
  const std::vector<Token>& tokens = cursor.tokens;
  if (name >= 2 && tokens[name - 1].Is(".")) {
    if (!module.index.aliases.contains(Symbol(tokens[name - 2].text)))
      return takes_receiver ? 1 : 0;
    name -= 2;
  }
  return name > 0 && tokens[name - 1].Is("|>") ? 1 : 0;
}

}  // namespace

std::optional<CallHelp> HelpWithCall(const Unit& unit, int offset) {
  Cursor cursor = ReadCursor(unit.module.source(), offset);
  std::optional<OpenCall> call = FindOpenCall(cursor);
  if (!call) return std::nullopt;
  Mended mended = MendAndCheck(unit, cursor);
  const Module& module =
      mended.module != nullptr ? *mended.module : unit.module;
  std::vector<const Mention*> mentions =
      MentionsAt(module, cursor.tokens[call->name].span.begin);
  if (mentions.empty()) return std::nullopt;
  const Mention& callee = *mentions[0];
  const Entry* entry = module.outline.Find(callee.referent);
  if (entry == nullptr) entry = unit.analysis.FindEntry(callee.referent);

  CallHelp help{CodeFor({unit.analysis, module}, callee),
                DocFor(unit.analysis, callee.referent)};
  if (callee.type != nullptr && callee.type->Is(TypeKind::kFunction)) {
    for (Type parameter : callee.type->parameters())
      help.parameters.push_back(Print(parameter, *callee.generics));
  } else if (entry != nullptr && callee.type == nullptr) {
    help.label = Describe(*entry, unit.analysis.declarations()).text;
    help.parameters = SlotTexts(*entry, unit.analysis.declarations());
  } else {
    return std::nullopt;
  }
  help.active =
      call->commas +
      LeadingArguments(cursor, call->name, module,
                       entry == nullptr || !entry->Is(Entry::Kind::kField));
  std::span<const Token> argument =
      std::span(cursor.tokens).subspan(call->argument);
  if (argument.size() >= 2 && (argument[1].Is(":") || argument[1].Is("=")))
    help.active =
        std::ranges::find_if(
            help.parameters,
            [&](const std::string& parameter) {
              return parameter.starts_with(absl::StrCat(argument[0].text, ":"));
            }) -
        help.parameters.begin();
  return help;
}

}  // namespace dawn
