#include <algorithm>

#include "ir-schema/core.pb.h"
#include "ir-schema/core/core_codec.h"
#include "ir-schema/core/layout_codec.h"
#include "ir-schema/core/traced_line.h"
#include "ir-schema/stream/codec_support.h"
#include "ir-schema/summary.pb.h"

namespace dawn {
namespace {

// Makes a module's layouts, and its strings, shapes and constants as they are
// first asked for.
class Tables {
 public:
  Tables(const proto::CoreModule& in, SharedConstants* shared, Bounds& bounds)
      : in_(in),
        shared_(shared),
        bounds_(bounds),
        layouts_(in.value_layouts(), bounds),
        strings_(in.strings_size()),
        primitives_(in.strings_size()),
        shapes_(in.shapes_size()),
        constants_(in.constants_size()),
        traces_(in.traced_lines_size()) {}

  // Of the shared constants, and then of the indexes.
  absl::Status status() const {
    return status_.ok() ? bounds_.status() : status_;
  }

  Layout LayoutAt(uint64_t number) const { return layouts_.LayoutAt(number); }

  Symbol StringAt(uint32_t index) {
    if (!bounds_.Require(index < strings_.size())) return Symbol();
    if (strings_[index].empty()) strings_[index] = Symbol(in_.strings(index));
    return strings_[index];
  }

  Shape ShapeAt(uint32_t index) {
    if (!bounds_.Require(index < shapes_.size())) return Intern(ShapeData());
    if (shapes_[index] != nullptr) return shapes_[index];
    const proto::Shape& in = in_.shapes(index);
    ShapeData data{Symbol(in.name()), static_cast<int>(in.tag()),
                   layouts_.LayoutsAt(in.fields()), in.is_only(),
                   LayoutAt(in.layout())};
    return shapes_[index] = Intern(std::move(data));
  }

  Primitive PrimitiveAt(uint32_t index) {
    if (!bounds_.Require(index < primitives_.size())) return {};
    const PrimitiveInfo*& info = primitives_[index];
    if (info == nullptr) info = FindPrimitive(in_.strings(index));
    return bounds_.Require(info != nullptr) ? info->primitive : Primitive();
  }

  Constant ConstantAt(uint32_t index) {
    return ConstantAt(index, constants_.size());
  }

  // `trace` is as in the column `traces`.
  int LineOf(uint32_t trace, uint32_t plain) {
    if (trace == 0)
      return bounds_.Require(plain <= INT32_MAX) ? static_cast<int>(plain) : 0;
    if (!bounds_.Require(trace <= traces_.size())) return 0;
    int& line = traces_[trace - 1];
    if (line != 0) return line;
    const proto::TracedLine& in = in_.traced_lines(static_cast<int>(trace - 1));
    if (!bounds_.Require(in.call() < trace)) return 0;
    return line = Intern(TracedLine{StringAt(in.function()),
                                    StringAt(in.path()), LineOf(0, in.line()),
                                    LineOf(in.call(), in.call_line())});
  }

 private:
  Constant ConstantAt(uint32_t index, size_t limit) {
    if (!bounds_.Require(index < limit)) return IntConstant(0);
    if (constants_[index] != nullptr) return constants_[index];
    const proto::Constant& in = in_.constants(index);
    if (in.kind() == proto::CONSTANT_KIND_SHARED)
      return constants_[index] = SharedAt(in.bits());
    ConstantData data{bounds_.AsEnum<ConstantKind>(in.kind()),
                      LayoutAt(in.layout()), in.bits(), Symbol(in.text())};
    for (uint32_t element : in.elements())
      data.elements.push_back(ConstantAt(element, index));
    if (data.kind == ConstantKind::kObject) {
      data.shape = ShapeAt(in.shape());
      bounds_.Require(data.layout == data.shape->layout &&
                      IsVariant(data.shape) &&
                      std::ranges::equal(data.shape->fields, data.elements, {},
                                         {}, &ConstantData::layout));
    } else {
      bounds_.Require(!IsValue(data.layout));
    }
    return constants_[index] = Intern(std::move(data));
  }

  Constant SharedAt(int64_t number) {
    if (!status_.ok()) return IntConstant(0);
    absl::StatusOr<Constant> constant =
        shared_ == nullptr ? SharedConstants().At(number) : shared_->At(number);
    status_ = constant.status();
    return constant.value_or(IntConstant(0));
  }

  const proto::CoreModule& in_;
  SharedConstants* shared_;
  Bounds& bounds_;
  absl::Status status_;
  LayoutDecoder layouts_;
  std::vector<Symbol> strings_;
  std::vector<const PrimitiveInfo*> primitives_;
  std::vector<Shape> shapes_;
  std::vector<Constant> constants_;
  std::vector<int> traces_;
};

class Decoder : public CoreDecoder {
 public:
  // The message is in the arena.
  Decoder(std::unique_ptr<google::protobuf::Arena> arena,
          const proto::CoreModule& in, SharedConstants* shared)
      : arena_(std::move(arena)), in_(in), tables_(in, shared, bounds_) {}

  Symbol module() const override { return Symbol(in_.module()); }
  int size() const override { return in_.functions_size(); }

  std::vector<Entry> List() const override {
    std::vector<Entry> entries;
    for (const proto::CoreFunction& in : in_.functions())
      entries.push_back({Symbol(in.name()), static_cast<Role>(in.role())});
    return entries;
  }

  absl::StatusOr<Function> Decode(int index) override {
    const proto::CoreFunction& in = in_.functions(index);
    Function function{Symbol(in.name()),
                      bounds_.AsEnum<Role>(in.role()),
                      in.title(),
                      DecodeLocation(in.location()),
                      static_cast<int>(in.type_parameter_count()),
                      tables_.LayoutAt(in.result())};
    DecodeFacts(in, function);
    DecodeBody(in, function);
    RETURN_IF_ERROR(tables_.status());
    return function;
  }

  absl::StatusOr<Function> Sketch(int index) override {
    const proto::CoreFunction& in = in_.functions(index);
    Function function{
        .name = Symbol(in.name()),
        .role = bounds_.AsEnum<Role>(in.role()),
        .type_parameter_count = static_cast<int>(in.type_parameter_count()),
        .result = tables_.LayoutAt(in.result()),
        .blocks = std::vector<Block>(1),
        .origin = {.name = OptionalString(in.origin().name()),
                   .in_std = in.origin().in_std()},
        .fallback = OptionalString(in.fallback())};
    Block& block = function.blocks[0];
    for (uint32_t id : Cursor(in.parameters(), bounds_)
                           .Take(bounds_.At(in.parameter_counts(), 0)))
      block.parameters.push_back(
          function.NewVar(tables_.LayoutAt(bounds_.At(in.variables(), id))));
    Cursor all_numbers(in.numbers(), bounds_);
    for (int at = 0; at < in.ops_size(); ++at) {
      Op op = bounds_.AsEnum<Op>(in.ops(at));
      uint32_t subject = bounds_.At(in.subjects(), at);
      auto numbers = all_numbers.Take(bounds_.At(in.number_counts(), at));
      if (IsSketched(op, subject))
        DecodeSubject(subject, numbers,
                      block.instructions.emplace_back(Instruction{op}));
    }
    RETURN_IF_ERROR(tables_.status());
    return function;
  }

  int InstructionCount(int index) const override {
    return in_.functions(index).ops_size();
  }

 private:
  bool IsSketched(Op op, uint32_t subject) {
    switch (SubjectOf(op)) {
      case Subject::kFunction:
      case Subject::kForeign:
        return true;
      case Subject::kConstant:
        return tables_.ConstantAt(subject)->has_code;
      case Subject::kPrimitive:
        // Offering a job is like suspending: it changes the whole program.
        return tables_.PrimitiveAt(subject) == Primitive::kSuspend ||
               tables_.PrimitiveAt(subject) == Primitive::kJobOffer;
      default:
        return op == Op::kApply;
    }
  }

  void DecodeFacts(const proto::CoreFunction& in, Function& function) {
    const proto::Origin& origin = in.origin();
    function.origin = {OptionalString(origin.module()),
                       OptionalString(origin.name()), origin.in_std()};
    for (int derivation : origin.derivations())
      function.origin.Add(bounds_.AsEnum<Derivation>(derivation));
    const proto::Attributes& attributes = in.attributes();
    function.attributes = {.is_cold = attributes.is_cold(),
                           .cannot_fail = attributes.cannot_fail(),
                           .is_part = attributes.is_part(),
                           .parts_guard = attributes.parts_guard(),
                           .parts_suspend = attributes.parts_suspend()};
    // A row that this release lacks leaves an ordinary function.
    if (attributes.intrinsic() != 0)
      function.attributes.intrinsic =
          StdWithKey(tables_.StringAt(attributes.intrinsic()).str());
    function.borrowed.assign(in.borrowed_parameters().begin(),
                             in.borrowed_parameters().end());
    for (const proto::Instantiation& call : in.instantiations()) {
      function.instantiations.push_back({tables_.StringAt(call.callee())});
      for (uint32_t type : call.types())
        function.instantiations.back().types.push_back(
            tables_.ConstantAt(type));
    }
    function.fallback = OptionalString(in.fallback());
  }

  Symbol OptionalString(uint32_t index) {
    return index == 0 ? Symbol() : tables_.StringAt(index);
  }

  void DecodeBody(const proto::CoreFunction& in, Function& function) {
    function.variables.reserve(in.variables_size());
    for (uint32_t layout : in.variables())
      function.variables.push_back(tables_.LayoutAt(layout));
    Cursor parameters(in.parameters(), bounds_);
    Cursor ops(in.ops(), bounds_);
    Cursor arguments(in.arguments(), bounds_);
    Cursor targets(in.targets(), bounds_);
    Cursor numbers(in.numbers(), bounds_);
    auto var = [&](int64_t id) {
      return bounds_.Require(id >= 0 && id < in.variables_size())
                 ? static_cast<Var>(id)
                 : Var();
    };
    for (uint32_t parameter : in.borrowed_block_parameters())
      function.borrowed_in_blocks.push_back(var(parameter));
    for (int i = 0; i < in.named_variables_size(); ++i)
      function.names.emplace_back(
          var(in.named_variables(i)),
          tables_.StringAt(bounds_.At(in.variable_names(), i)));
    function.blocks.reserve(in.instruction_counts_size());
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
        instruction.line = tables_.LineOf(
            in.traces().empty() ? 0 : bounds_.At(in.traces(), at),
            bounds_.At(in.lines(), at));
        for (uint32_t id : arguments.Take(bounds_.At(in.argument_counts(), at)))
          instruction.arguments.push_back(var(id));
        for (uint32_t target :
             targets.Take(bounds_.At(in.target_counts(), at))) {
          bounds_.Require(target > 0 && target < in.instruction_counts_size());
          instruction.targets.push_back(static_cast<BlockId>(target));
        }
        DecodeSubject(bounds_.At(in.subjects(), at),
                      numbers.Take(bounds_.At(in.number_counts(), at)),
                      instruction);
        ++at;
      }
      bounds_.Require(!block_ops.empty());
    }
    bounds_.Require(!function.blocks.empty());
  }

  void DecodeSubject(uint32_t index, std::span<const int64_t> numbers,
                     Instruction& instruction) {
    Subject subject = SubjectOf(instruction.op);
    if (subject == Subject::kFunction || subject == Subject::kPrimitive) {
      for (int64_t number : numbers)
        instruction.layouts.push_back(tables_.LayoutAt(number));
    } else {
      instruction.numbers.assign(numbers.begin(), numbers.end());
    }
    if (subject == Subject::kFunction || subject == Subject::kForeign)
      instruction.function = tables_.StringAt(index);
    if (subject == Subject::kShape) instruction.shape = tables_.ShapeAt(index);
    if (subject == Subject::kConstant)
      instruction.constant = tables_.ConstantAt(index);
    if (subject == Subject::kPrimitive)
      instruction.primitive = tables_.PrimitiveAt(index);
  }

  std::unique_ptr<google::protobuf::Arena> arena_;
  const proto::CoreModule& in_;
  Bounds bounds_;
  Tables tables_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<CoreDecoder>> CoreDecoder::Open(
    const Record& record, SharedConstants* shared) {
  auto arena = std::make_unique<google::protobuf::Arena>();
  auto* in =
      google::protobuf::Arena::CreateMessage<proto::CoreModule>(arena.get());
  RETURN_IF_ERROR(ParseMessage(record.payload, *in));
  return std::make_unique<Decoder>(std::move(arena), *in, shared);
}

absl::Status CoreDecoder::DecodeInto(CoreModule& module) {
  for (int i = 0; i < size(); ++i) {
    ASSIGN_OR_RETURN(Function function, Decode(i));
    module.Add(std::move(function));
  }
  return absl::OkStatus();
}

absl::StatusOr<CoreModule> DecodeCore(const Record& record, Stage stage) {
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record));
  CoreModule module(decoder->module());
  RETURN_IF_ERROR(decoder->DecodeInto(module));
  RETURN_IF_ERROR(Verify(module, stage));
  return module;
}

absl::StatusOr<NumberedConstants> DecodeShared(const std::string& bytes) {
  proto::SharedConstants in;
  RETURN_IF_ERROR(ParseMessage(bytes, in));
  Bounds bounds;
  Tables tables(in.tables(), nullptr, bounds);
  NumberedConstants constants;
  for (int i = 0; i < in.numbers_size(); ++i)
    constants.emplace_back(in.numbers(i),
                           tables.ConstantAt(bounds.At(in.constants(), i)));
  RETURN_IF_ERROR(tables.status());
  return constants;
}

}  // namespace dawn
