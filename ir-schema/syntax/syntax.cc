#include "ir-schema/syntax/syntax.h"

#include <algorithm>
#include <bit>

#include "absl/strings/escaping.h"
#include "ir-schema/syntax.pb.h"
#include "ir-schema/syntax/tree_codec.h"
#include "ir-schema/syntax/tree_grammar.h"

namespace dawn {
namespace {

void EncodeSource(const Source& source, proto::Source* out) {
  out->set_module(source.module.str());
  out->set_package(source.package.str());
  out->set_path(source.path);
  out->set_position_path(source.position_path);
  out->set_text(source.text);
  out->set_edition(EditionName(source.edition));
  out->set_is_entry(source.is_entry);
  out->set_is_local(source.is_local);
  out->set_uses_java(source.uses_java);
  for (const Import& import : source.imports) {
    proto::Import* entry = out->add_imports();
    entry->set_written(import.written.str());
    entry->set_module(import.module.str());
    entry->set_hint(import.hint);
  }
}

absl::StatusOr<Source> SourceOf(const proto::Source& in) {
  std::optional<Edition> edition = EditionNamed(in.edition());
  if (!edition) return Damaged("a module has no known edition");
  Source source{Symbol(in.module()),
                Symbol(in.package()),
                in.path(),
                in.position_path(),
                in.text(),
                *edition,
                in.is_entry(),
                in.is_local(),
                {},
                in.uses_java()};
  for (const proto::Import& import : in.imports())
    source.imports.push_back(
        {Symbol(import.written()), Symbol(import.module()), import.hint()});
  return source;
}

std::string Heading(const Source& source) {
  std::string out = absl::StrCat(
      "module ", source.module.str(), " (", source.path, ", edition ",
      EditionName(source.edition), source.is_entry ? ", entry" : "", ")\n");
  for (const Import& import : source.imports)
    absl::StrAppend(&out, "import ", import.written.str(), " = ",
                    import.module.str(), "\n");
  return out;
}

std::string ValueText(const SyntaxNode& node, bool is_declaration) {
  if (node.Is(SyntaxKind::kFloat))
    return absl::StrCat(" ", std::bit_cast<double>(node.value));
  if (node.Is(SyntaxKind::kBool)) return node.value != 0 ? " true" : " false";
  if (node.Is(SyntaxKind::kInt) || node.Is(SyntaxKind::kChar))
    return absl::StrCat(" ", node.value);
  if (node.value == 0) return "";
  if (is_declaration) return node.value == 1 ? " pub(pkg)" : " pub";
  return node.Is(SyntaxKind::kLet) ? " var" : "";
}

// `lines` has the offset at which each line starts. What is absent is left out.
void PrintNode(const SyntaxNode& node, const std::vector<int>& lines, int depth,
               std::string& out) {
  bool is_empty_list =
      node.children.empty() &&
      (node.Is(SyntaxKind::kGenerics) || node.Is(SyntaxKind::kNames) ||
       node.Is(SyntaxKind::kParameters));
  if (!node.present() || is_empty_list) return;
  absl::StrAppend(&out, std::string(2 * depth, ' '), NameOf(node.kind));
  if (!node.text.empty())
    absl::StrAppend(&out, " \"", absl::Utf8SafeCEscape(node.text.str()), "\"");
  auto next_line =
      std::upper_bound(lines.begin(), lines.end(), node.span.begin);
  absl::StrAppend(&out, ValueText(node, depth == 1), "  @",
                  next_line - lines.begin(), ":",
                  node.span.begin - next_line[-1] + 1, "\n");
  for (const SyntaxNode* child : node.children)
    PrintNode(*child, lines, depth + 1, out);
}

}  // namespace

Record Encode(const Source& source) {
  proto::Source out;
  EncodeSource(source, &out);
  return {RecordKind::kSource, out.SerializeAsString()};
}

Record Encode(const SyntaxModule& module) {
  using Message = proto::SyntaxModule;
  TreeWriter<SyntaxNode> tree;
  const std::vector<const SyntaxNode*>& nodes = tree.Flatten(*module.root);
  ColumnWriter begins, ends;
  begins.Reserve(nodes.size());
  ends.Reserve(nodes.size());
  for (const SyntaxNode* node : nodes) {
    begins.Add(node->span.begin);
    ends.Add(node->span.end);
  }
  std::string columns;
  tree.AppendTree(Message::kTreeFieldNumber, columns);
  begins.Flush(Message::kBeginsFieldNumber, columns);
  ends.Flush(Message::kEndsFieldNumber, columns);

  std::string out;
  AppendField(Message::kSourceFieldNumber, Encode(module.source).payload, out);
  tree.AppendStrings(Message::kStringsFieldNumber, out);
  out += columns;
  return {RecordKind::kSyntax, std::move(out)};
}

absl::StatusOr<Source> DecodeSource(const Record& record) {
  proto::Source in;
  RETURN_IF_ERROR(ParseMessage(record.payload, in));
  return SourceOf(in);
}

absl::StatusOr<SyntaxModule> DecodeSyntax(const Record& record) {
  using Message = proto::SyntaxModule;
  Message in;
  std::vector<Symbol> strings;
  TreeReader tree;
  ColumnReader begins, ends;
  RETURN_IF_ERROR(
      ParseOtherFields(record.payload, in, [&](const WireField& field) {
        if (field.Is(Message::kStringsFieldNumber))
          strings.emplace_back(field.content);
        if (field.Is(Message::kTreeFieldNumber)) tree.Add(field.content);
        if (field.number == Message::kBeginsFieldNumber) begins.Add(field);
        if (field.number == Message::kEndsFieldNumber) ends.Add(field);
        return field.number != Message::kSourceFieldNumber;
      }));
  SyntaxModule module;
  ASSIGN_OR_RETURN(module.source, SourceOf(in.source()));
  Bounds bounds;
  size_t text_size = module.source.text.size();
  module.root = tree.Read<SyntaxNode>(
      strings, module.arena, bounds, [&](SyntaxNode& node) {
        uint32_t begin = begins.Next();
        uint32_t end = ends.Next();
        if (begin > end || end > text_size) bounds.Require(false);
        node.span = {static_cast<int>(begin), static_cast<int>(end)};
      });
  bounds.Require(!begins.has_failed() && !ends.has_failed());
  RETURN_IF_ERROR(bounds.status());
  RETURN_IF_ERROR(Verify(module));
  return module;
}

absl::Status Verify(const SyntaxModule& module) {
  absl::Status status =
      module.root->Is(SyntaxKind::kModule)
          ? Grammar<SyntaxNode>(Stage::kParse).Verify(*module.root)
          : Failure("the root is not a module");
  return status.ok() ? status
                     : Failure("invalid Syntax in ", module.source.path, ": ",
                               status.message());
}

std::string Print(const Source& source) {
  return absl::StrCat(Heading(source), source.text, "\n");
}

std::string Print(const SyntaxModule& module) {
  std::string out = Heading(module.source);
  std::vector<int> lines = {0};
  for (int at = 0; at < module.source.text.size(); ++at) {
    if (module.source.text[at] == '\n') lines.push_back(at + 1);
  }
  for (const SyntaxNode* declaration : module.root->children)
    PrintNode(*declaration, lines, 1, out);
  return out;
}

}  // namespace dawn
