#include "ir-schema/core/core_codec.h"

#include "ir-schema/core.pb.h"
#include "ir-schema/stream/codec_support.h"

namespace dawn {
namespace {

class Encoder {
 public:
  explicit Encoder(proto::CoreModule* out)
      : out_(out), strings_(out->mutable_strings()) {}

  void Encode(const Function& function) {
    proto::CoreFunction* out = out_->add_functions();
    out->set_name(function.name.str());
    out->set_role(static_cast<proto::Role>(function.role));
    out->set_title(function.title);
    out->mutable_instantiations()->Add(function.instantiations.begin(),
                                       function.instantiations.end());
    for (const auto& [var, name] : function.names) {
      out->add_named_variables(var);
      out->add_variable_names(strings_.IndexOf(name));
    }
    EncodeLocation(function.location, out->mutable_location());
    out->set_type_parameter_count(function.type_parameter_count);
    out->set_result(static_cast<uint32_t>(function.result));
    for (Layout layout : function.variables)
      out->add_variables(static_cast<uint32_t>(layout));
    for (const Block& block : function.blocks) {
      out->add_parameter_counts(block.parameters.size());
      out->add_instruction_counts(block.instructions.size());
      for (Var parameter : block.parameters) out->add_parameters(parameter);
      for (const Instruction& instruction : block.instructions)
        Encode(instruction, out);
    }
  }

 private:
  void Encode(const Instruction& instruction, proto::CoreFunction* out) {
    out->add_ops(static_cast<proto::Op>(instruction.op));
    out->add_results(instruction.result);
    out->add_subjects(SubjectIndex(instruction));
    out->add_lines(instruction.line);
    out->add_argument_counts(instruction.arguments.size());
    out->add_target_counts(instruction.targets.size());
    out->add_number_counts(instruction.numbers.size() +
                           instruction.layouts.size());
    for (Var argument : instruction.arguments) out->add_arguments(argument);
    for (BlockId target : instruction.targets) out->add_targets(target);
    for (int64_t number : instruction.numbers) out->add_numbers(number);
    for (Layout layout : instruction.layouts)
      out->add_numbers(static_cast<int64_t>(layout));
  }

  uint32_t SubjectIndex(const Instruction& instruction) {
    switch (SubjectOf(instruction.op)) {
      case Subject::kForeign:
      case Subject::kFunction:
        return strings_.IndexOf(instruction.function);
      case Subject::kPrimitive:
        return strings_.IndexOf(Symbol(InfoOf(instruction.primitive).name));
      case Subject::kShape:
        return IndexOf(instruction.shape);
      case Subject::kConstant:
        return IndexOf(instruction.constant);
      default:
        return 0;
    }
  }

  uint32_t IndexOf(Shape shape) {
    auto [entry, added] = shapes_.emplace(shape, out_->shapes_size());
    if (added) {
      proto::Shape* out = out_->add_shapes();
      out->set_name(shape->name.str());
      out->set_tag(shape->tag);
      out->set_is_only(shape->is_only);
      for (Layout field : shape->fields)
        out->add_fields(static_cast<uint32_t>(field));
    }
    return entry->second;
  }

  uint32_t IndexOf(Constant constant) {
    if (auto found = constants_.find(constant); found != constants_.end())
      return found->second;
    for (Constant element : constant->elements) IndexOf(element);
    proto::Constant* out = out_->add_constants();
    out->set_kind(static_cast<proto::ConstantKind>(constant->kind));
    out->set_layout(static_cast<uint32_t>(constant->layout));
    out->set_bits(constant->bits);
    if (!constant->text.empty()) out->set_text(constant->text.str());
    if (constant->shape != nullptr) out->set_shape(IndexOf(constant->shape));
    for (Constant element : constant->elements)
      out->add_elements(constants_[element]);
    return constants_[constant] = out_->constants_size() - 1;
  }

  proto::CoreModule* out_;
  StringTable strings_;
  absl::flat_hash_map<Shape, uint32_t> shapes_;
  absl::flat_hash_map<Constant, uint32_t> constants_;
};

// Hands out the entries of a column in turn.
template <typename Column>
class Cursor {
 public:
  Cursor(const Column& column, Bounds& bounds)
      : column_(column), bounds_(bounds) {}

  std::span<const typename Column::value_type> Take(size_t count) {
    if (!bounds_.Require(count <= column_.size() - next_) || count == 0)
      return {};
    next_ += count;
    return {column_.data() + next_ - count, count};
  }

 private:
  const Column& column_;
  Bounds& bounds_;
  size_t next_ = 0;
};

class Decoder : public CoreDecoder {
 public:
  absl::Status Parse(const Record& record) {
    RETURN_IF_ERROR(ParseMessage(record.payload, *in_));
    strings_.resize(in_->strings_size());
    shapes_.resize(in_->shapes_size());
    constants_.resize(in_->constants_size());
    return absl::OkStatus();
  }

  Symbol module() const override { return Symbol(in_->module()); }

  std::vector<Entry> List() const override {
    std::vector<Entry> entries;
    for (const proto::CoreFunction& in : in_->functions())
      entries.push_back({Symbol(in.name()), static_cast<Role>(in.role())});
    return entries;
  }

  absl::StatusOr<Function> Decode(int index) override {
    const proto::CoreFunction& in = in_->functions(index);
    Function function{Symbol(in.name()),
                      bounds_.AsEnum<Role>(in.role()),
                      in.title(),
                      DecodeLocation(in.location()),
                      static_cast<int>(in.type_parameter_count()),
                      static_cast<Layout>(in.result())};
    for (uint32_t layout : in.variables())
      function.variables.push_back(static_cast<Layout>(layout));
    function.instantiations.assign(in.instantiations().begin(),
                                   in.instantiations().end());
    Cursor parameters(in.parameters(), bounds_);
    Cursor ops(in.ops(), bounds_);
    Cursor arguments(in.arguments(), bounds_);
    Cursor targets(in.targets(), bounds_);
    Cursor numbers(in.numbers(), bounds_);
    auto var = [&](int64_t id) {
      return bounds_.Require(id >= 0 && id < in.variables_size())
                 ? static_cast<Var>(id)
                 : 0;
    };
    for (int i = 0; i < in.named_variables_size(); ++i)
      function.names.emplace_back(var(in.named_variables(i)),
                                  StringAt(bounds_.At(in.variable_names(), i)));
    int at = 0;
    for (int b = 0; b < in.instruction_counts_size(); ++b) {
      Block& block = function.blocks.emplace_back();
      for (uint32_t id : parameters.Take(bounds_.At(in.parameter_counts(), b)))
        block.parameters.push_back(var(id));
      auto block_ops = ops.Take(in.instruction_counts(b));
      block.instructions.reserve(block_ops.size());
      for (int op : block_ops) {
        Instruction& instruction = block.instructions.emplace_back();
        instruction.op = bounds_.AsEnum<Op>(op);
        int result = bounds_.At(in.results(), at);
        instruction.result = result == kNoVar ? kNoVar : var(result);
        instruction.line = bounds_.At(in.lines(), at);
        for (uint32_t id : arguments.Take(bounds_.At(in.argument_counts(), at)))
          instruction.arguments.push_back(var(id));
        for (uint32_t target :
             targets.Take(bounds_.At(in.target_counts(), at))) {
          bounds_.Require(target > 0 && target < in.instruction_counts_size());
          instruction.targets.push_back(target);
        }
        DecodeSubject(bounds_.At(in.subjects(), at),
                      numbers.Take(bounds_.At(in.number_counts(), at)),
                      instruction);
        ++at;
      }
      bounds_.Require(!block_ops.empty());
    }
    bounds_.Require(!function.blocks.empty());
    RETURN_IF_ERROR(bounds_.status());
    return function;
  }

 private:
  void DecodeSubject(uint32_t index, std::span<const int64_t> numbers,
                     Instruction& instruction) {
    Subject subject = SubjectOf(instruction.op);
    if (subject == Subject::kFunction || subject == Subject::kPrimitive) {
      for (int64_t number : numbers)
        instruction.layouts.push_back(static_cast<Layout>(number));
    } else {
      instruction.numbers.assign(numbers.begin(), numbers.end());
    }
    if (subject == Subject::kFunction || subject == Subject::kForeign)
      instruction.function = StringAt(index);
    if (subject == Subject::kShape) instruction.shape = ShapeAt(index);
    if (subject == Subject::kConstant)
      instruction.constant = ConstantAt(index, constants_.size());
    if (subject == Subject::kPrimitive) {
      const PrimitiveInfo* info = FindPrimitive(StringAt(index).str());
      if (bounds_.Require(info != nullptr))
        instruction.primitive = info->primitive;
    }
  }

  Symbol StringAt(uint32_t index) {
    if (!bounds_.Require(index < strings_.size())) return Symbol();
    if (strings_[index].empty()) strings_[index] = Symbol(in_->strings(index));
    return strings_[index];
  }

  Shape ShapeAt(uint32_t index) {
    if (!bounds_.Require(index < shapes_.size())) return Intern(ShapeData());
    if (shapes_[index] != nullptr) return shapes_[index];
    const proto::Shape& in = in_->shapes(index);
    ShapeData data{
        Symbol(in.name()), static_cast<int>(in.tag()), {}, in.is_only()};
    for (uint32_t field : in.fields())
      data.fields.push_back(static_cast<Layout>(field));
    return shapes_[index] = Intern(std::move(data));
  }

  Constant ConstantAt(uint32_t index, size_t limit) {
    if (!bounds_.Require(index < limit)) return IntConstant(0);
    if (constants_[index] != nullptr) return constants_[index];
    const proto::Constant& in = in_->constants(index);
    ConstantData data{bounds_.AsEnum<ConstantKind>(in.kind()),
                      static_cast<Layout>(in.layout()), in.bits(),
                      Symbol(in.text())};
    for (uint32_t element : in.elements())
      data.elements.push_back(ConstantAt(element, index));
    if (data.kind == ConstantKind::kObject) {
      data.shape = ShapeAt(in.shape());
      bounds_.Require(data.shape->fields.size() == data.elements.size());
    }
    return constants_[index] = Intern(std::move(data));
  }

  google::protobuf::Arena arena_;
  proto::CoreModule* in_ =
      google::protobuf::Arena::CreateMessage<proto::CoreModule>(&arena_);
  Bounds bounds_;
  // Filled on first use.
  std::vector<Symbol> strings_;
  std::vector<Shape> shapes_;
  std::vector<Constant> constants_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<CoreDecoder>> CoreDecoder::Open(
    const Record& record) {
  auto decoder = std::make_unique<Decoder>();
  RETURN_IF_ERROR(decoder->Parse(record));
  return decoder;
}

Record Encode(const CoreModule& module) {
  google::protobuf::Arena arena;
  auto* out = google::protobuf::Arena::CreateMessage<proto::CoreModule>(&arena);
  out->set_module(module.name().str());
  Encoder encoder(out);
  for (const Function& function : module.functions()) encoder.Encode(function);
  return {RecordKind::kCore, out->SerializeAsString()};
}

absl::StatusOr<CoreModule> DecodeCore(const Record& record, Stage stage) {
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record));
  CoreModule module(decoder->module());
  size_t count = decoder->List().size();
  for (int i = 0; i < count; ++i) {
    ASSIGN_OR_RETURN(Function function, decoder->Decode(i));
    module.Add(std::move(function));
  }
  RETURN_IF_ERROR(Verify(module, stage));
  return module;
}

}  // namespace dawn
