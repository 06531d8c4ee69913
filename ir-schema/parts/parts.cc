#include "ir-schema/parts/parts.h"

#include "ir-schema/parts.pb.h"

namespace dawn {
namespace {

void Encode(const SlotAccess& access, proto::SlotAccess& out) {
  out.set_function(access.function.str());
  out.set_slot(access.slot.str());
}

void Encode(const Part& part, proto::Part& out) {
  out.set_key(part.key);
  out.mutable_modules()->Add(part.modules.begin(), part.modules.end());
  out.set_is_entry(part.is_entry);
  for (Symbol name : part.exports) out.add_exports(name.str());
  for (Symbol name : part.imports) out.add_imports(name.str());
  out.set_parts_guard(part.parts_guard);
  out.set_parts_suspend(part.parts_suspend);
  out.set_number(part.number);
  for (const SlotAccess& access : part.keeps) Encode(access, *out.add_keeps());
  for (const SlotAccess& access : part.fetches)
    Encode(access, *out.add_fetches());
}

SlotAccess Decode(const proto::SlotAccess& in) {
  return {Symbol(in.function()), Symbol(in.slot())};
}

Part Decode(const proto::Part& in) {
  Part part{.key = in.key(),
            .modules = {in.modules().begin(), in.modules().end()},
            .is_entry = in.is_entry(),
            .parts_guard = in.parts_guard(),
            .parts_suspend = in.parts_suspend(),
            .number = static_cast<int>(in.number())};
  for (const std::string& name : in.exports()) part.exports.emplace_back(name);
  for (const std::string& name : in.imports()) part.imports.emplace_back(name);
  for (const proto::SlotAccess& access : in.keeps())
    part.keeps.push_back(Decode(access));
  for (const proto::SlotAccess& access : in.fetches())
    part.fetches.push_back(Decode(access));
  return part;
}

}  // namespace

std::string EncodePart(const Part& part) {
  proto::Part out;
  Encode(part, out);
  return out.SerializeAsString();
}

absl::StatusOr<Part> DecodePart(const std::string& bytes) {
  proto::Part in;
  if (!in.ParseFromString(bytes)) return Failure("it is no `Part` message");
  return Decode(in);
}

std::string EncodePartition(const std::vector<Part>& parts) {
  proto::Partition out;
  for (const Part& part : parts) Encode(part, *out.add_parts());
  return out.SerializeAsString();
}

absl::StatusOr<std::vector<Part>> DecodePartition(const std::string& bytes) {
  proto::Partition in;
  if (!in.ParseFromString(bytes))
    return Failure("it is no `Partition` message");
  std::vector<Part> parts;
  for (const proto::Part& part : in.parts()) parts.push_back(Decode(part));
  return parts;
}

}  // namespace dawn
