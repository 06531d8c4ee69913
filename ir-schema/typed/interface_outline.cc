#include "ir-schema/typed/interface_outline.h"

#include "absl/strings/match.h"
#include "ir-schema/stream/codec_support.h"
#include "ir-schema/stream/columns.h"
#include "ir-schema/typed.pb.h"

namespace dawn {
namespace {

using Message = proto::Interface;

// Each kind of declaration has its name as its first field.
constexpr int kNameField = proto::Signature::kNameFieldNumber;
static_assert(proto::TypeDeclaration::kNameFieldNumber == kNameField &&
              proto::Trait::kNameFieldNumber == kNameField &&
              proto::Effect::kNameFieldNumber == kNameField);

bool IsNamedAfter(absl::string_view module, absl::string_view declaration) {
  WireField name;
  return FirstField(declaration, name) && name.Is(kNameField) &&
         absl::StartsWith(name.content, module) &&
         name.content.find('.') == module.size();
}

bool Parse(absl::string_view bytes, google::protobuf::MessageLite& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace

std::optional<InterfaceOutline> OutlineOf(const Record& interface) {
  absl::string_view module;
  std::vector<absl::string_view> types, impls;
  bool is_plain = true;
  auto add_type = [&](const WireField& field) {
    if (field.Is(proto::TypeTable::kTypesFieldNumber))
      types.push_back(field.content);
  };
  bool is_sound = ForEachField(interface.payload, [&](const WireField& field) {
    if (field.Is(Message::kModuleFieldNumber)) {
      is_plain &= module.empty();
      module = field.content;
    } else if (field.Is(Message::kTableFieldNumber)) {
      is_plain &= ForEachField(field.content, add_type);
    } else if (field.Is(Message::kImplsFieldNumber)) {
      impls.push_back(field.content);
    } else if (field.Is(Message::kFunctionsFieldNumber) ||
               field.Is(Message::kTypesFieldNumber) ||
               field.Is(Message::kTraitsFieldNumber) ||
               field.Is(Message::kEffectsFieldNumber)) {
      is_plain &= IsNamedAfter(module, field.content);
    }
  });
  if (!is_sound || !is_plain || module.empty()) return std::nullopt;

  InterfaceOutline outline{Symbol(module)};
  google::protobuf::LogSilencer quiet;
  proto::Impl impl;
  proto::Type subject;
  for (absl::string_view bytes : impls) {
    if (!Parse(bytes, impl) || impl.subject() >= types.size() ||
        !Parse(types[impl.subject()], subject) ||
        FindEntry<TypeKind>(subject.kind()) == nullptr ||
        subject.kind() == proto::TYPE_KIND_FUNCTION)
      return std::nullopt;
    Types arguments(subject.arguments_size(), AnyType());
    outline.impls.push_back(
        {Symbol(impl.trait()),
         Intern({static_cast<TypeKind>(subject.kind()), Symbol(subject.name()),
                 static_cast<int>(subject.index()), arguments})});
  }
  return outline;
}

}  // namespace dawn
