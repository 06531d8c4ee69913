#include "passes/split/pieces.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

constexpr int kPieceBytes = 7500;
constexpr int kFrameAccessBytes = 10;
// A frame has an array for each.
constexpr std::array kFrameLayouts = {Layout::kRef, Layout::kInt,
                                      Layout::kFloat, Layout::kByte};
// A place is a piece's number, followed by this many bits for its block.
constexpr int kBlockBits = 12;
constexpr int64_t kFinished = -1;

size_t ArrayFor(Layout layout) {
  return std::ranges::find(kFrameLayouts, layout) - kFrameLayouts.begin();
}

// These suppose that every value goes through the frame.
int WorstBytes(const Instruction& instruction) {
  if (instruction.is_load()) return 0;
  return static_cast<int>(
      10 + (2 + kFrameAccessBytes) * (instruction.arguments.size() + 1) +
      14 * instruction.targets.size());
}

int WorstBytes(const Block& block) {
  auto bytes =
      static_cast<int>(12 + 2 * kFrameAccessBytes * block.parameters.size());
  for (const Instruction& instruction : block.instructions)
    bytes += WorstBytes(instruction);
  return bytes;
}

// Whether a TRY gives it a row. Only the parts of that can pass through a
// frame.
bool TakesRow(const Function& function, BlockId block) {
  const Vars& parameters = function.blocks[block].parameters;
  return !parameters.empty() && IsRow(function.variables[parameters[0]]);
}

// A piece is made of whole blocks, so none may be more than half a piece.
void CutLongBlocks(Function& function) {
  CoreBuilder build(function);
  for (BlockId block = kEntryBlock,
               count = static_cast<BlockId>(function.blocks.size());
       block < count; ++block) {
    // One that takes a row keeps only its parts, as it joins another's piece.
    int bytes = TakesRow(function, block) ? kPieceBytes : 0;
    for (Instruction& instruction : build.Reopen(block)) {
      if (bytes > 0 && bytes + WorstBytes(instruction) > kPieceBytes / 2 &&
          !instruction.Is(Op::kPart)) {
        BlockId rest = function.NewBlock();
        build.Jump(rest);
        build.MoveTo(rest);
        bytes = 0;
      }
      bytes += WorstBytes(instruction);
      build.Add(std::move(instruction));
    }
  }
  Compact(function);
}

// Puts each block that takes a row just after its TRY, so that one piece can
// have both.
void BringUpRowTakers(Function& function) {
  std::vector<BlockId> places(function.blocks.size(), kNoBlock);
  std::vector<Block> blocks;
  for (BlockId first = kEntryBlock; first < places.size(); ++first) {
    for (BlockId id = first; places[id] == kNoBlock;) {
      places[id] = static_cast<BlockId>(blocks.size());
      const Instruction& last =
          blocks.emplace_back(std::move(function.blocks[id])).terminator();
      if (last.Is(Op::kTry) && TakesRow(function, last.targets[0]))
        id = last.targets[0];
    }
  }
  for (Block& block : blocks) {
    for (BlockId& target : block.terminator().targets) target = places[target];
  }
  function.blocks = std::move(blocks);
}

// Gives each value that crosses between pieces an index in its layout's array.
class Frame {
 public:
  // A key is a variable, or else the position of a value that is in transit.
  static int InTransit(size_t position) {
    return -1 - static_cast<int>(position);
  }

  bool Has(int key, Layout layout) const {
    return indexes_.contains(
        {key, layout == Layout::kCode ? Layout::kRef : layout});
  }

  // `arrays` are the frame's, as the builder's function knows them.
  Var Load(int key, Layout layout, const Vars& arrays, CoreBuilder& build) {
    if (layout == Layout::kCode)
      return build.Field(BareClosure(), Load(key, Layout::kRef, arrays, build),
                         0);
    return build.Prim(Primitive::kArrayGet,
                      {arrays.at(ArrayFor(layout)), Index(key, layout, build)},
                      {layout});
  }

  void Store(int key, Var value, const Vars& arrays, CoreBuilder& build) {
    Layout layout = build.function().variables[value];
    if (layout == Layout::kCode)
      return Store(key, build.Construct(BareClosure(), {value}), arrays, build);
    build.Prim(Primitive::kArrayStore,
               {arrays.at(ArrayFor(layout)), Index(key, layout, build), value},
               {layout});
  }

  // Makes room for a key before `Allocate`.
  int Reserve(int key, Layout layout) {
    auto [entry, is_new] = indexes_.try_emplace({key, layout});
    if (is_new) entry->second = sizes_.at(ArrayFor(layout))++;
    return entry->second;
  }

  Vars Allocate(CoreBuilder& build) const {
    Vars arrays;
    for (size_t i = 0; i < kFrameLayouts.size(); ++i) {
      Layout layout = kFrameLayouts[i];
      arrays.push_back(sizes_[i] == 0
                           ? build.Load(ArrayConstant({}))
                           : build.Prim(Primitive::kArrayFilled,
                                        {build.Load(IntConstant(sizes_[i])),
                                         build.Undefined(layout)},
                                        {layout}));
    }
    return arrays;
  }

 private:
  Var Index(int key, Layout layout, CoreBuilder& build) {
    return build.Load(IntConstant(Reserve(key, layout)));
  }

  absl::flat_hash_map<std::pair<int, Layout>, int> indexes_;
  std::array<int, kFrameLayouts.size()> sizes_{};
};

// How the blocks are shared out, and what every piece needs to know of the
// whole.
struct Plan {
  explicit Plan(const Function& function)
      : whole(function),
        defined_in(function.variables.size()),
        definitions(function.variables.size()),
        is_entry(function.blocks.size()) {
    // Fill each piece with blocks, in order, until the next would not fit.
    int bytes = 0;
    for (BlockId id = kEntryBlock; id < whole.blocks.size(); ++id) {
      const Block& block = whole.blocks[id];
      if (id == 0 ||
          (bytes + WorstBytes(block) > kPieceBytes && !TakesRow(whole, id))) {
        starts.push_back(id);
        bytes = 0;
      }
      bytes += WorstBytes(block);
      piece_of.push_back(static_cast<int>(starts.size()) - 1);
      for (Var parameter : block.parameters) defined_in[parameter] = id;
      for (const Instruction& instruction : block.instructions) {
        if (instruction.result == kNoVar) continue;
        defined_in[instruction.result] = id;
        definitions[instruction.result] = &instruction;
      }
    }
    starts.push_back(static_cast<BlockId>(whole.blocks.size()));
    // A piece needs a way in for each edge that comes from another.
    is_entry[0] = true;
    for (BlockId id = kEntryBlock; id < whole.blocks.size(); ++id) {
      for (BlockId target : whole.blocks[id].terminator().targets)
        is_entry[target] = is_entry[target] || piece_of[target] != piece_of[id];
    }
  }

  int64_t PlaceOf(BlockId block) const {
    return (int64_t{piece_of[block]} << kBlockBits) + block -
           starts[piece_of[block]];
  }

  const Function& whole;
  // The first block of each piece, and then the number of blocks.
  std::vector<BlockId> starts;
  std::vector<int> piece_of;
  std::vector<BlockId> defined_in;
  std::vector<const Instruction*> definitions;
  // Whether the block is entered from outside its piece.
  std::vector<bool> is_entry;
};

class PieceBuilder {
 public:
  PieceBuilder(const Plan& plan, int index, Frame& frame, Function& piece)
      : plan_(plan),
        first_(plan.starts[index]),
        end_(plan.starts[index + 1]),
        frame_(frame),
        piece_(piece),
        build_(piece) {}

  void CopyBlocks() {
    piece_.blocks.resize(OwnBlock(end_));
    AddEntries();
    // Only terminators matter to dominance, so they are roughed in first.
    for (BlockId id = first_; id < end_; ++id) {
      Instruction& outline =
          piece_.blocks[OwnBlock(id)].instructions.emplace_back();
      for (BlockId target : plan_.whole.blocks[id].terminator().targets) {
        if (IsOwn(target)) outline.targets.push_back(OwnBlock(target));
      }
    }
    ControlFlow flow(piece_);
    for (BlockId id = first_; id < end_; ++id) {
      build_.Reopen(OwnBlock(id));
      reloaded_.clear();
      for (Var parameter : plan_.whole.blocks[id].parameters)
        Define(parameter, build_.AddParameter(
                              OwnBlock(id), plan_.whole.variables[parameter]));
      for (const Instruction& instruction : plan_.whole.blocks[id].instructions)
        Copy(instruction, flow);
    }
  }

  // Once every piece is copied, the frame knows which values are read from it.
  void StoreSharedValues() {
    auto store_if_shared = [&](Var own) {
      auto original = originals_.find(own);
      if (original != originals_.end() &&
          frame_.Has(original->second, piece_.variables[own]))
        frame_.Store(original->second, own, arrays_, build_);
    };
    for (BlockId id = first_; id < end_; ++id) {
      std::vector<Instruction> instructions = build_.Reopen(OwnBlock(id));
      Vars defined = piece_.blocks[OwnBlock(id)].parameters;
      for (Instruction& instruction : instructions) {
        // Nothing may come between a row and its parts.
        if (!instruction.Is(Op::kPart)) {
          for (Var var : std::exchange(defined, {})) store_if_shared(var);
        }
        defined.push_back(build_.Add(std::move(instruction)).result);
      }
    }
    Compact(piece_);
  }

 private:
  bool IsOwn(BlockId block) const { return block >= first_ && block < end_; }
  BlockId OwnBlock(BlockId block) const {
    return static_cast<BlockId>(block - first_ + 1);
  }

  void Define(Var original, Var own) {
    own_[original] = own;
    originals_[own] = original;
  }

  // The piece's first block switches on the place, and loads that block's
  // parameters from the frame.
  void AddEntries() {
    Instruction choice{
        .op = Op::kSwitch,
        .arguments = {build_.AddParameter(kEntryBlock, Layout::kInt)}};
    for (size_t i = 0; i < kFrameLayouts.size(); ++i)
      arrays_.push_back(build_.AddParameter(kEntryBlock, Layout::kRef));
    for (BlockId id = first_; id < end_; ++id) {
      if (!plan_.is_entry[id]) continue;
      choice.numbers.push_back(plan_.PlaceOf(id));
      build_.MoveTo(choice.targets.emplace_back(piece_.NewBlock()));
      Vars values;
      for (Var parameter : plan_.whole.blocks[id].parameters)
        values.push_back(frame_.Load(Frame::InTransit(values.size()),
                                     plan_.whole.variables[parameter], arrays_,
                                     build_));
      build_.Jump(OwnBlock(id), values);
    }
    choice.numbers.pop_back();
    build_.MoveTo(kEntryBlock);
    build_.Add(std::move(choice));
  }

  // A constant is loaded again. A variable is used as it is where its
  // definition dominates the use within this piece. Any other comes from the
  // frame, once in each block.
  Var Read(Var var, const ControlFlow& flow) {
    const Instruction* definition = plan_.definitions[var];
    if (definition != nullptr && definition->is_load())
      return build_.Define(
          plan_.whole.variables[var],
          {.op = definition->op, .constant = definition->constant});
    if (IsOwn(plan_.defined_in[var]) &&
        flow.Dominates(OwnBlock(plan_.defined_in[var]), build_.block()))
      return own_.at(var);

    auto [entry, is_new] = reloaded_.try_emplace(var);
    if (is_new)
      entry->second =
          frame_.Load(var, plan_.whole.variables[var], arrays_, build_);
    return entry->second;
  }

  // Returns to the loop, with the values for `place` in transit.
  void Leave(int64_t place, const Vars& values) {
    for (size_t i = 0; i < values.size(); ++i)
      frame_.Store(Frame::InTransit(i), values[i], arrays_, build_);
    build_.Return(build_.Load(IntConstant(place)));
  }

  // A block that takes what `target` takes, and goes on there.
  BlockId ExitTo(BlockId target) {
    auto [entry, is_new] = exits_.try_emplace(target);
    if (!is_new) return entry->second;
    BlockId current = build_.block();
    BlockId exit = entry->second = piece_.NewBlock();
    for (Var parameter : plan_.whole.blocks[target].parameters)
      build_.AddParameter(exit, plan_.whole.variables[parameter]);
    build_.MoveTo(exit);
    Leave(plan_.PlaceOf(target), piece_.blocks[exit].parameters);
    build_.MoveTo(current);
    return exit;
  }

  void Copy(Instruction instruction, const ControlFlow& flow) {
    if (instruction.is_load()) return;
    build_.set_line(instruction.line);
    for (Var& argument : instruction.arguments) argument = Read(argument, flow);
    if (instruction.Is(Op::kReturn))
      return Leave(kFinished, instruction.arguments);
    for (BlockId& target : instruction.targets)
      target = IsOwn(target) ? OwnBlock(target) : ExitTo(target);
    if (Var original = instruction.result; original != kNoVar)
      Define(original, instruction.result =
                           piece_.NewVar(plan_.whole.variables[original]));
    build_.Add(std::move(instruction));
  }

  const Plan& plan_;
  BlockId first_;
  BlockId end_;
  Frame& frame_;
  Function& piece_;
  CoreBuilder build_;
  Vars arrays_;
  // Between the whole function's variables and the piece's.
  absl::flat_hash_map<Var, Var> own_;
  absl::flat_hash_map<Var, Var> originals_;
  // What the current block has read from the frame.
  absl::flat_hash_map<Var, Var> reloaded_;
  absl::flat_hash_map<BlockId, BlockId> exits_;
};

// A trampoline: it makes the frame, and calls the piece that holds each place
// until one gives `kFinished`, which falls to the default of the switch.
void BuildLoop(const Function& whole, const std::vector<Symbol>& pieces,
               Frame& frame, Function& loop) {
  CoreBuilder build(loop);
  build.set_line(whole.location.line);
  Layouts parts = PartsOf(whole.result);
  for (size_t i = 0; i < parts.size(); ++i)
    frame.Reserve(Frame::InTransit(i), parts[i]);
  Vars arrays = frame.Allocate(build);
  for (size_t i = 0; i < whole.parameters().size(); ++i)
    frame.Store(
        Frame::InTransit(i),
        build.AddParameter(kEntryBlock, whole.variables[whole.parameters()[i]]),
        arrays, build);
  BlockId header = loop.NewBlock();
  build.Jump(header, {build.Load(IntConstant(0))});

  Vars arguments = arrays;
  arguments.insert(arguments.begin(), build.AddParameter(header, Layout::kInt));
  Instruction choice{.op = Op::kSwitch};
  for (Symbol piece : pieces) {
    choice.numbers.push_back(static_cast<int64_t>(choice.numbers.size()));
    build.MoveTo(choice.targets.emplace_back(loop.NewBlock()));
    build.Jump(header, {build.Call(piece, Layout::kInt, arguments)});
  }
  build.MoveTo(choice.targets.emplace_back(loop.NewBlock()));
  Vars results;
  for (size_t i = 0; i < parts.size(); ++i)
    results.push_back(frame.Load(Frame::InTransit(i), parts[i], arrays, build));
  build.Return(results);
  build.MoveTo(header);
  choice.arguments = {
      build.Prim(Primitive::kIntShiftRight,
                 {arguments[0], build.Load(IntConstant(kBlockBits))})};
  build.Add(std::move(choice));
}

}  // namespace

void CutIntoPieces(Function& function, CoreModule& program) {
  // Choose the runs of blocks, and copy each into a function of its own.
  CutLongBlocks(function);
  BringUpRowTakers(function);
  Plan plan(function);
  Frame frame;
  std::vector<PieceBuilder> builders;
  std::vector<Symbol> names;
  for (int i = 0; i + 1 < plan.starts.size(); ++i) {
    names.push_back(Suffixed(
        function.name, absl::StrCat("$piece", program.functions().size())));
    Function& piece =
        program.Add(DerivedFrom(function, Derivation::kPiece, names[i]));
    piece.result = Layout::kInt;
    builders.emplace_back(plan, i, frame, piece).CopyBlocks();
  }
  // Only now is it known which values another piece reads.
  for (PieceBuilder& builder : builders) builder.StoreSharedValues();
  Function loop{.name = function.name,
                .role = function.role,
                .location = function.location,
                .result = function.result,
                .origin = function.origin};
  BuildLoop(function, names, frame, loop);
  function = std::move(loop);
}

}  // namespace dawn
