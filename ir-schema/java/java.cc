#include "ir-schema/java/java.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "ir-schema/java.pb.h"
#include "ir-schema/stream/codec_support.h"

namespace dawn {
namespace {

constexpr absl::string_view kScalarLetters = "ZBCSIJFDV";
constexpr const char* kScalarNames[] = {"boolean", "byte",   "char",
                                        "short",   "int",    "long",
                                        "float",   "double", "void"};
using NamedForm = std::pair<absl::string_view, JavaStep::Form>;
constexpr NamedForm kForms[] = {
    {"static", JavaStep::kStatic},
    {"interface_static", JavaStep::kInterfaceStatic},
    {"virtual", JavaStep::kVirtual},
    {"interface", JavaStep::kInterface},
    {"new", JavaStep::kNew},
    {"field", JavaStep::kField},
    {"cast", JavaStep::kCast},
    {"new_array", JavaStep::kNewArray},
    {"store", JavaStep::kStore},
    {"adapter", JavaStep::kAdapter}};

// Empty when the text does not start with a type.
std::string TakeType(absl::string_view& text) {
  size_t last = text.find_first_not_of('[');
  if (last == absl::string_view::npos) return "";
  if (text[last] == 'L') {
    last = text.find(';', last);
  } else if (kScalarLetters.find(text[last]) == absl::string_view::npos) {
    return "";
  }
  // With no `;`, this is the length 0.
  std::string type(text.substr(0, last + 1));
  text.remove_prefix(type.size());
  return type;
}

bool DiffersOnlyInReferences(const JavaSignature& a, const JavaSignature& b) {
  auto is_alike = [](const std::string& one, const std::string& other) {
    return one == other || (IsJavaReference(one) && IsJavaReference(other));
  };
  return is_alike(a.result, b.result) &&
         std::ranges::equal(a.parameters, b.parameters, is_alike);
}

using Members = google::protobuf::RepeatedPtrField<proto::JavaMember>;

void EncodeMembers(const std::vector<JavaMember>& members, Members* list) {
  for (const JavaMember& member : members) {
    proto::JavaMember* out = list->Add();
    out->set_name(member.name);
    out->set_type(member.type);
    out->set_is_static(member.is_static);
    out->set_is_abstract(member.is_abstract);
    out->set_is_varargs(member.is_varargs);
    out->set_generic_type(member.generic_type);
    out->set_is_polymorphic(member.is_polymorphic);
  }
}

std::vector<JavaMember> DecodeMembers(const Members& list) {
  std::vector<JavaMember> members;
  for (const proto::JavaMember& in : list)
    members.push_back({in.name(), in.type(), in.is_static(), in.is_abstract(),
                       in.is_varargs(), in.generic_type(),
                       in.is_polymorphic()});
  return members;
}

}  // namespace

std::string JavaClassOf(const std::string& type) {
  return type[0] == 'L' ? type.substr(1, type.size() - 2) : type;
}

std::string JavaSimpleName(const std::string& type) {
  if (type[0] == '[') return JavaSimpleName(type.substr(1)) + "[]";
  if (size_t scalar = kScalarLetters.find(type[0]);
      scalar != absl::string_view::npos)
    return kScalarNames[scalar];
  std::string name = JavaClassOf(type);
  return name.substr(name.find_last_of("/$", name.size() - 2) + 1);
}

std::optional<JavaSignature> JavaSignature::Parse(
    absl::string_view descriptor) {
  JavaSignature signature;
  if (!absl::ConsumePrefix(&descriptor, "(")) return std::nullopt;
  while (!absl::ConsumePrefix(&descriptor, ")")) {
    if (signature.parameters.emplace_back(TakeType(descriptor)).empty())
      return std::nullopt;
  }
  signature.result = TakeType(descriptor);
  if (signature.result.empty() || !descriptor.empty()) return std::nullopt;
  return signature;
}

std::string JavaSignature::Descriptor() const {
  return absl::StrCat("(", absl::StrJoin(parameters, ""), ")", result);
}

std::optional<JavaStep> JavaStep::Parse(Symbol text) {
  std::vector<std::string> words =
      absl::StrSplit(text.str(), absl::MaxSplits(' ', 3));
  const auto* form = std::ranges::find(kForms, words[0], &NamedForm::first);
  if (words.size() != 4 || form == std::end(kForms)) return std::nullopt;
  std::vector<JavaSignature> signatures;
  for (absl::string_view rest : absl::StrSplit(words[3], " (")) {
    std::optional<JavaSignature> signature =
        JavaSignature::Parse(absl::StrCat(signatures.empty() ? "" : "(", rest));
    if (!signature) return std::nullopt;
    signatures.push_back(*signature);
    if (!DiffersOnlyInReferences(*signature, signatures[0]))
      return std::nullopt;
  }
  return JavaStep{form->second,
                  words[1],
                  words[2],
                  signatures[0],
                  {signatures.begin() + 1, signatures.end()}};
}

Symbol JavaStep::Text() const {
  std::string text =
      absl::StrCat(std::ranges::find(kForms, form, &NamedForm::second)->first,
                   " ", owner, " ", name, " ", signature.Descriptor());
  for (const JavaSignature& other : declared)
    absl::StrAppend(&text, " ", other.Descriptor());
  return Symbol(text);
}

JavaSignature JavaStep::Operands() const {
  if (form == kAdapter) return {{kJavaObject}, JavaTypeOf(owner)};
  JavaSignature operands = signature;
  if (form == kNew) operands.result = JavaTypeOf(owner);
  if (form == kVirtual || form == kInterface)
    operands.parameters.insert(operands.parameters.begin(), JavaTypeOf(owner));
  return operands;
}

std::string EncodeJavaIndex(std::vector<JavaClass> classes) {
  std::stable_sort(classes.begin(), classes.end(),
                   [](const JavaClass& a, const JavaClass& b) {
                     return std::tie(a.name, b.release) <
                            std::tie(b.name, a.release);
                   });
  proto::JavaIndex index;
  for (const JavaClass& one : classes) {
    proto::JavaClass out;
    out.set_is_public(one.is_public);
    out.set_is_interface(one.is_interface);
    out.set_is_abstract(one.is_abstract);
    for (const std::string& name : one.supertypes) out.add_supertypes(name);
    EncodeMembers(one.methods, out.mutable_methods());
    EncodeMembers(one.fields, out.mutable_fields());
    out.set_generic_type(one.generic_type);
    out.set_is_sealed(one.is_sealed);
    index.add_names(one.name);
    index.add_releases(one.release);
    index.add_classes(out.SerializeAsString());
  }
  return index.SerializeAsString();
}

absl::Status JavaIndex::Add(const std::string& file_content) {
  proto::JavaIndex index;
  RETURN_IF_ERROR(ParseMessage(file_content, index));
  if (index.names_size() != index.classes_size())
    return Damaged("a Java class has no name");
  index.mutable_releases()->Resize(index.names_size(), 0);
  for (int i = 0; i < index.names_size(); ++i) {
    encoded_[index.names(i)].push_back(
        {index.releases(i), std::move(*index.mutable_classes(i))});
    if (index.names(i) == "java/lang/Object")
      jdk_release_ = std::max(jdk_release_, index.releases(i));
  }
  return absl::OkStatus();
}

const JavaClass* JavaIndex::Find(const std::string& name) const {
  if (auto known = decoded_.find(name); known != decoded_.end())
    return &known->second;
  auto versions = encoded_.find(name);
  if (versions == encoded_.end()) return nullptr;
  auto encoded = std::ranges::find_if(
      versions->second,
      [&](const Encoded& one) { return one.release <= jdk_release_; });
  proto::JavaClass in;
  if (encoded == versions->second.end() || !in.ParseFromString(encoded->bytes))
    return nullptr;
  return &(decoded_[name] = {name,
                             in.is_public(),
                             in.is_interface(),
                             in.is_abstract(),
                             {in.supertypes().begin(), in.supertypes().end()},
                             DecodeMembers(in.methods()),
                             DecodeMembers(in.fields()),
                             in.generic_type(),
                             in.is_sealed(),
                             encoded->release});
}

std::vector<std::string> JavaIndex::SortedNames() const {
  std::vector<std::string> names;
  names.reserve(encoded_.size());
  for (const auto& entry : encoded_) names.push_back(entry.first);
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace dawn
