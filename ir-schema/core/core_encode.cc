#include "ir-schema/core.pb.h"
#include "ir-schema/core/core_codec.h"
#include "ir-schema/core/layout_codec.h"
#include "ir-schema/core/traced_line.h"
#include "ir-schema/stream/codec_support.h"
#include "ir-schema/summary.pb.h"

namespace dawn {
namespace {

class Encoder {
 public:
  Encoder(proto::CoreModule* out, const SharedConstants& shared)
      : out_(out),
        shared_(shared),
        strings_(out->mutable_strings()),
        layouts_(out->mutable_value_layouts()) {}

  void Encode(const Function& function) {
    proto::CoreFunction* out = out_->add_functions();
    EncodeHeading(function, out);
    EncodeFacts(function, out);
    Reserve(function, out);
    for (Layout layout : function.variables)
      out->add_variables(layouts_.NumberOf(layout));
    for (const Block& block : function.blocks) {
      out->add_parameter_counts(block.parameters.size());
      out->add_instruction_counts(block.instructions.size());
      for (Var parameter : block.parameters) out->add_parameters(parameter);
      for (const Instruction& instruction : block.instructions)
        Encode(instruction, out);
    }
  }

  uint32_t IndexOf(Constant constant) {
    if (auto found = constants_.find(constant); found != constants_.end())
      return found->second;
    if (std::optional<int64_t> number = shared_.NumberOf(constant)) {
      proto::Constant* out = out_->add_constants();
      out->set_kind(proto::CONSTANT_KIND_SHARED);
      out->set_bits(*number);
      return constants_[constant] = out_->constants_size() - 1;
    }
    for (Constant element : constant->elements) IndexOf(element);
    proto::Constant* out = out_->add_constants();
    out->set_kind(static_cast<proto::ConstantKind>(constant->kind));
    out->set_layout(layouts_.NumberOf(constant->layout));
    out->set_bits(constant->bits);
    if (!constant->text.empty()) out->set_text(constant->text.str());
    if (constant->shape != nullptr) out->set_shape(IndexOf(constant->shape));
    for (Constant element : constant->elements)
      out->add_elements(constants_[element]);
    return constants_[constant] = out_->constants_size() - 1;
  }

 private:
  void EncodeHeading(const Function& function, proto::CoreFunction* out) {
    out->set_name(function.name.str());
    out->set_role(static_cast<proto::Role>(function.role));
    if (!function.title.empty()) out->set_title(function.title);
    EncodeLocation(function.location, out->mutable_location());
    out->set_type_parameter_count(function.type_parameter_count);
    out->set_result(layouts_.NumberOf(function.result));
    for (int position : function.borrowed)
      out->add_borrowed_parameters(position);
    for (Var parameter : function.borrowed_in_blocks)
      out->add_borrowed_block_parameters(parameter);
    for (const auto& [var, name] : function.names) {
      out->add_named_variables(var);
      out->add_variable_names(strings_.IndexOf(name));
    }
  }

  void EncodeFacts(const Function& function, proto::CoreFunction* out) {
    proto::Origin* origin = out->mutable_origin();
    origin->set_module(strings_.IndexOf(function.origin.module));
    origin->set_name(strings_.IndexOf(function.origin.name));
    origin->set_in_std(function.origin.in_std);
    for (const EnumEntry& entry : EntriesOf<Derivation>()) {
      if (function.origin.Has(static_cast<Derivation>(entry.number)))
        origin->add_derivations(static_cast<proto::Derivation>(entry.number));
    }
    proto::Attributes* attributes = out->mutable_attributes();
    attributes->set_is_cold(function.attributes.is_cold);
    attributes->set_cannot_fail(function.attributes.cannot_fail);
    attributes->set_is_part(function.attributes.is_part);
    attributes->set_parts_guard(function.attributes.parts_guard);
    attributes->set_parts_suspend(function.attributes.parts_suspend);
    if (std::optional<Std> intrinsic = function.attributes.intrinsic)
      attributes->set_intrinsic(strings_.IndexOf(Symbol(KeyOf(*intrinsic))));
    for (const Instantiation& call : function.instantiations) {
      proto::Instantiation* instantiation = out->add_instantiations();
      instantiation->set_callee(strings_.IndexOf(call.callee));
      for (Constant type : call.types) instantiation->add_types(IndexOf(type));
    }
    out->set_fallback(strings_.IndexOf(function.fallback));
  }

  // A column that grows in an arena leaves each smaller copy behind.
  static void Reserve(const Function& function, proto::CoreFunction* out) {
    int count = function.InstructionCount();
    auto reserve = [](int size, auto*... columns) {
      (columns->Reserve(size), ...);
    };
    reserve(static_cast<int>(function.variables.size()),
            out->mutable_variables());
    reserve(static_cast<int>(function.blocks.size()),
            out->mutable_parameter_counts(), out->mutable_instruction_counts());
    reserve(count, out->mutable_ops(), out->mutable_results(),
            out->mutable_subjects(), out->mutable_lines(),
            out->mutable_argument_counts(), out->mutable_target_counts(),
            out->mutable_number_counts(), out->mutable_arguments());
  }

  void Encode(const Instruction& instruction, proto::CoreFunction* out) {
    out->add_ops(static_cast<proto::Op>(instruction.op));
    out->add_results(instruction.result);
    out->add_subjects(SubjectIndex(instruction));
    out->add_lines(PlainLine(instruction.line));
    if (IsTraced(instruction.line) || !out->traces().empty()) {
      out->mutable_traces()->Resize(out->lines_size() - 1, 0);
      out->add_traces(NumberOfTrace(instruction.line));
    }
    out->add_argument_counts(instruction.arguments.size());
    out->add_target_counts(instruction.targets.size());
    out->add_number_counts(instruction.numbers.size() +
                           instruction.layouts.size());
    for (Var argument : instruction.arguments) out->add_arguments(argument);
    for (BlockId target : instruction.targets) out->add_targets(target);
    for (int64_t number : instruction.numbers) out->add_numbers(number);
    for (Layout layout : instruction.layouts)
      out->add_numbers(layouts_.NumberOf(layout));
  }

  // 0 for a plain line.
  uint32_t NumberOfTrace(int line) {
    if (!IsTraced(line)) return 0;
    if (auto found = traces_.find(line); found != traces_.end())
      return found->second;
    const TracedLine& traced = TraceOf(line);
    uint32_t call = NumberOfTrace(traced.call);
    proto::TracedLine* out = out_->add_traced_lines();
    out->set_function(strings_.IndexOf(traced.function));
    out->set_path(strings_.IndexOf(traced.path));
    out->set_line(traced.line);
    out->set_call(call);
    if (call == 0) out->set_call_line(traced.call);
    return traces_[line] = out_->traced_lines_size();
  }

  uint32_t SubjectIndex(const Instruction& instruction) {
    switch (SubjectOf(instruction.op)) {
      case Subject::kForeign:
      case Subject::kFunction:
        return strings_.IndexOf(instruction.function);
      case Subject::kPrimitive:
        return IndexOf(instruction.primitive);
      case Subject::kShape:
        return IndexOf(instruction.shape);
      case Subject::kConstant:
        return IndexOf(instruction.constant);
      default:
        return 0;
    }
  }

  uint32_t IndexOf(Primitive primitive) {
    uint32_t& index = primitives_[static_cast<int>(primitive)];
    if (index == 0) index = strings_.IndexOf(Symbol(InfoOf(primitive).name));
    return index;
  }

  uint32_t IndexOf(Shape shape) {
    auto [entry, added] = shapes_.emplace(shape, out_->shapes_size());
    if (added) {
      proto::Shape* out = out_->add_shapes();
      out->set_name(shape->name.str());
      out->set_tag(shape->tag);
      out->set_is_only(shape->is_only);
      out->set_layout(layouts_.NumberOf(shape->layout));
      for (Layout field : shape->fields)
        out->add_fields(layouts_.NumberOf(field));
    }
    return entry->second;
  }

  proto::CoreModule* out_;
  const SharedConstants& shared_;
  StringTable strings_;
  LayoutEncoder layouts_;
  std::vector<uint32_t> primitives_ =
      std::vector<uint32_t>(AllPrimitives().size());
  absl::flat_hash_map<Shape, uint32_t> shapes_;
  absl::flat_hash_map<Constant, uint32_t> constants_;
  absl::flat_hash_map<int, uint32_t> traces_;
};

Record EncodeAll(Symbol module, std::span<const Function* const> functions,
                 const SharedConstants& shared) {
  google::protobuf::Arena arena;
  auto* out = google::protobuf::Arena::CreateMessage<proto::CoreModule>(&arena);
  out->set_module(module.str());
  Encoder encoder(out, shared);
  for (const Function* function : functions) encoder.Encode(*function);
  return {RecordKind::kCore, out->SerializeAsString()};
}

}  // namespace

Record Encode(const CoreModule& module) {
  std::vector<const Function*> functions;
  for (const Function& function : module.functions())
    functions.push_back(&function);
  return EncodeAll(module.name(), functions, SharedConstants());
}

Record EncodeUnit(std::span<const Function* const> functions,
                  const SharedConstants& shared) {
  return EncodeAll(Symbol(), functions, shared);
}

std::string EncodeShared(const NumberedConstants& constants) {
  proto::SharedConstants out;
  SharedConstants none;
  Encoder encoder(out.mutable_tables(), none);
  for (auto [number, constant] : constants) {
    out.add_numbers(number);
    out.add_constants(encoder.IndexOf(constant));
  }
  return out.SerializeAsString();
}

}  // namespace dawn
