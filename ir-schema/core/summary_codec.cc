#include "ir-schema/core/summary_codec.h"

#include "ir-schema/core/digest.h"
#include "ir-schema/core/layout_codec.h"
#include "ir-schema/stream/codec_support.h"
#include "ir-schema/summary.pb.h"

namespace dawn {
namespace {

// A tag, and then a fixed64.
constexpr size_t kKeyFieldSize = 9;

void Encode(const CoreSignature& signature, LayoutEncoder& layouts,
            proto::FunctionSummary& out) {
  out.set_name(signature.name.str());
  out.set_type_parameter_count(signature.type_parameter_count);
  for (Layout layout : signature.parameters)
    out.add_parameters(layouts.NumberOf(layout));
  for (int position : signature.borrowed) out.add_borrowed_parameters(position);
  out.set_result(layouts.NumberOf(signature.result));
  out.set_cannot_fail(signature.cannot_fail);
}

void Encode(const Facts& facts, LayoutEncoder& layouts,
            proto::FunctionSummary& out) {
  out.mutable_calls()->Add(facts.calls.begin(), facts.calls.end());
  out.mutable_tries()->Add(facts.tries.begin(), facts.tries.end());
  out.mutable_labels()->Add(facts.labels.begin(), facts.labels.end());
  for (const Layouts& call : facts.value_calls) {
    out.add_value_call_sizes(call.size());
    for (Layout layout : call)
      out.add_value_call_layouts(layouts.NumberOf(layout));
  }
  out.set_raises(facts.raises);
  out.set_suspends(facts.suspends);
  out.set_uses_control(facts.uses_control);
  out.set_calls_java(facts.calls_java);
  out.set_parts_guard(facts.parts_guard);
  out.set_parts_suspend(facts.parts_suspend);
  for (Demand demand : facts.parameter_uses.demands)
    out.add_demands(static_cast<proto::Demand>(demand));
  for (const ParameterUses::Flow& flow : facts.parameter_uses.flows) {
    out.add_flow_callees(flow.callee);
    out.add_flow_sources(flow.source);
    out.add_flow_targets(flow.target);
    out.add_flow_is_fields(flow.is_field);
  }
}

CoreSignature DecodeSignature(const proto::FunctionSummary& in,
                              const LayoutDecoder& layouts) {
  return {Symbol(in.name()),
          static_cast<int>(in.type_parameter_count()),
          layouts.LayoutsAt(in.parameters()),
          {in.borrowed_parameters().begin(), in.borrowed_parameters().end()},
          layouts.LayoutAt(in.result()),
          in.cannot_fail()};
}

ParameterUses DecodeUses(const proto::FunctionSummary& in,
                         const Signatures& program, Bounds& bounds) {
  ParameterUses uses;
  uses.demands.reserve(in.demands_size());
  for (int demand : in.demands())
    uses.demands.push_back(bounds.AsEnum<Demand>(demand));
  bounds.Require(in.demands_size() >= in.parameters_size());
  uses.flows.reserve(in.flow_callees_size());
  for (int i = 0; i < in.flow_callees_size(); ++i) {
    int callee = in.flow_callees(i);
    if (!bounds.Require(callee >= -1 && callee < program.size())) break;
    uint32_t source = bounds.At(in.flow_sources(), i);
    uint32_t target = bounds.At(in.flow_targets(), i);
    bounds.Require(target < uses.demands.size() &&
                   source < (callee < 0 ? uses.demands.size()
                                        : program[callee].parameters.size()));
    uses.flows.push_back({callee, static_cast<int>(source),
                          static_cast<int>(target),
                          bounds.At(in.flow_is_fields(), i)});
  }
  return uses;
}

Facts DecodeFacts(const proto::FunctionSummary& in, const Signatures& program,
                  const LayoutDecoder& layouts, Bounds& bounds) {
  auto functions = [&](const auto& indexes) {
    for (uint32_t index : indexes) bounds.Require(index < program.all().size());
    return std::vector<int>(indexes.begin(), indexes.end());
  };
  Facts facts{.calls = functions(in.calls()),
              .tries = functions(in.tries()),
              .labels = functions(in.labels()),
              .raises = in.raises(),
              .suspends = in.suspends(),
              .uses_control = in.uses_control(),
              .calls_java = in.calls_java(),
              .parts_guard = in.parts_guard(),
              .parts_suspend = in.parts_suspend(),
              .parameter_uses = DecodeUses(in, program, bounds)};
  Cursor numbers(in.value_call_layouts(), bounds);
  for (uint32_t size : in.value_call_sizes())
    facts.value_calls.push_back(layouts.LayoutsAt(numbers.Take(size)));
  return facts;
}

void Add(const Layouts& layouts, Digest& digest) {
  digest.Add(layouts.size());
  for (Layout layout : layouts) digest.Add(DigestOf(layout));
}

void Add(const CoreSignature& signature, Digest& digest) {
  digest.AddText(signature.name.str());
  digest.Add(signature.type_parameter_count);
  Add(signature.parameters, digest);
  digest.AddList(signature.borrowed);
  digest.Add(DigestOf(signature.result));
  digest.Add(signature.cannot_fail);
}

// Another function counts by its signature, as its index shifts with any edit.
void Add(const Facts& facts, const std::vector<uint64_t>& signatures,
         Digest& digest) {
  for (const std::vector<int>* named :
       {&facts.calls, &facts.tries, &facts.labels}) {
    uint64_t sum = 0;
    for (int index : *named) sum += signatures[index];
    digest.Add(sum);
  }
  for (const Layouts& call : facts.value_calls) Add(call, digest);
  for (bool effect :
       {facts.raises, facts.suspends, facts.uses_control, facts.calls_java})
    digest.Add(effect);
  // Only where they are set, so that the keys in stored IR still fit.
  if (facts.parts_guard || facts.parts_suspend)
    digest.Add(facts.parts_guard + 2 * facts.parts_suspend);
  digest.AddList(facts.parameter_uses.demands);
  for (const ParameterUses::Flow& flow : facts.parameter_uses.flows) {
    digest.Add(flow.callee < 0 ? flow.is_field : signatures[flow.callee]);
    digest.Add(flow.source);
    digest.Add(flow.target);
  }
}

}  // namespace

Record Encode(const ProgramIndex& index) {
  google::protobuf::Arena arena;
  auto* out = google::protobuf::Arena::CreateMessage<proto::Summary>(&arena);
  LayoutEncoder layouts(out->mutable_value_layouts());
  for (int i = 0; i < index.summary.size(); ++i) {
    proto::FunctionSummary& function = *out->add_functions();
    Encode(index.summary.signatures[i], layouts, function);
    Encode(index.summary.facts[i], layouts, function);
  }
  for (int unit = 0; unit < index.unit_count(); ++unit)
    out->add_unit_sizes(index.unit_starts[unit + 1] - index.unit_starts[unit]);
  out->set_shared_constants(index.shared.bytes());
  return {RecordKind::kSummary, out->SerializeAsString()};
}

absl::StatusOr<ProgramIndex> DecodeIndex(const Record& record) {
  google::protobuf::Arena arena;
  auto* in = google::protobuf::Arena::CreateMessage<proto::Summary>(&arena);
  RETURN_IF_ERROR(ParseMessage(record.payload, *in));
  ProgramIndex index{.shared = SharedConstants(in->shared_constants())};
  Summary& summary = index.summary;
  Bounds bounds;
  LayoutDecoder layouts(in->value_layouts(), bounds);
  summary.signatures.Reserve(in->functions_size());
  for (const proto::FunctionSummary& function : in->functions())
    bounds.Require(summary.signatures.Add(DecodeSignature(function, layouts)));
  summary.facts.reserve(summary.size());
  for (const proto::FunctionSummary& function : in->functions())
    summary.facts.push_back(
        DecodeFacts(function, summary.signatures, layouts, bounds));
  int64_t end = 0;
  for (uint32_t size : in->unit_sizes())
    index.unit_starts.push_back(static_cast<int>(end += size));
  bounds.Require(end == summary.size());
  RETURN_IF_ERROR(bounds.status());
  summary.MarkValues();
  return index;
}

UnitKeys::UnitKeys(const ProgramIndex& index) {
  Digest digest;
  std::vector<uint64_t> signatures;
  for (const CoreSignature& signature : index.summary.signatures.all()) {
    Add(signature, digest);
    signatures.push_back(digest.Take());
  }
  for (int unit = 0; unit < index.unit_count(); ++unit) {
    for (int i = index.unit_starts[unit]; i < index.unit_starts[unit + 1];
         ++i) {
      digest.Add(signatures[i]);
      Add(index.summary.facts[i], signatures, digest);
    }
    fact_digests_.push_back(digest.Take());
  }
}

std::string UnitKeys::KeyField(int unit, absl::string_view content) const {
  Digest digest;
  digest.Add(fact_digests_[unit]);
  digest.AddText(content);
  // A field that is zero would not be written.
  proto::CoreModule tail;
  tail.set_key(digest.Take() | 1);
  return tail.SerializeAsString();
}

void UnitKeys::Seal(int unit, Record& record) const {
  record.payload += KeyField(unit, record.payload);
}

bool UnitKeys::Fits(int unit, const Record& record) const {
  absl::string_view bytes = record.payload;
  if (unit >= fact_digests_.size() || bytes.size() < kKeyFieldSize)
    return false;
  size_t size = bytes.size() - kKeyFieldSize;
  return bytes.substr(size) == KeyField(unit, bytes.substr(0, size));
}

void UnitKeys::Unseal(Record& record) {
  record.payload.resize(record.payload.size() - kKeyFieldSize);
}

}  // namespace dawn
