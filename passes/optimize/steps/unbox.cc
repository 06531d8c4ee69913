// Block parameters that are passed to each other form a web. A web whose
// objects are mostly built just to be taken apart is replaced by their fields,
// and by a tag if they have several shapes. This is what removes the `Option`
// of an inlined call, and keeps a loop's record or list in registers.
#include <algorithm>
#include <utility>
#include <vector>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/aliases.h"
#include "passes/lib/core/core_builder.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

constexpr size_t kMaxFields = 8;

struct Web {
  // Where the fields of `shape` start among the new parameters, or -1.
  int OffsetOf(Shape shape) const {
    int offset = shapes.size() > 1 ? 1 : 0;
    for (Shape own : shapes) {
      if (Interchangeable(own, shape)) return offset;
      offset += static_cast<int>(own->fields.size());
    }
    return -1;
  }

  Layouts NewParameters() const {
    Layouts layouts(shapes.size() > 1 ? 1 : 0, Layout::kInt);
    for (Shape shape : shapes)
      layouts.insert(layouts.end(), shape->fields.begin(), shape->fields.end());
    return layouts;
  }

  bool IsWorthUnboxing() const {
    if (saved_depth < 0 || shapes.size() > kMaxFields ||
        NewParameters().size() > kMaxFields)
      return false;
    if (std::any_of(shapes.begin(), shapes.end(),
                    [](Shape shape) { return shape->is_closure(); }))
      return false;
    if (shapes.size() > 1) return other_sources.empty() && rebuilt_depth < 0;
    // An object from elsewhere is taken apart as it enters.
    auto can_take_apart = [&](Shape record) {
      return record != nullptr && Interchangeable(record, shapes[0]);
    };
    return rebuilt_depth < saved_depth &&
           std::ranges::all_of(other_sources, can_take_apart);
  }

  // Of the objects that enter it and are built here, or constant.
  std::vector<Shape> shapes;
  // For each other object that enters: the record that it is known to be.
  std::vector<Shape> other_sources;
  // The deepest loop with an allocation that unboxing would save, and with a
  // use of the whole object, for which it must be built again. -1 for none.
  int saved_depth = -1;
  int rebuilt_depth = -1;
  bool is_unboxed = false;
};

class Unboxer {
 public:
  explicit Unboxer(Function& function)
      : function_(function),
        build_(function),
        aliases_(function),
        leaders_(function.variables.size(), kNoVar),
        sources_(function.variables.size()),
        is_undefined_(function.variables.size()) {}

  bool Run() {
    if (!FindWebs()) return false;
    Measure();
    bool changed = false;
    for (auto& [leader, web] : webs_) {
      web.is_unboxed = web.IsWorthUnboxing();
      changed |= web.is_unboxed;
    }
    if (changed) Rewrite();
    return changed;
  }

 private:
  Var LeaderOf(Var var) {
    if (var >= leaders_.size() || leaders_[var] == kNoVar) return kNoVar;
    while (leaders_[var] != var) {
      // Halving the path keeps later searches short.
      leaders_[var] = leaders_[leaders_[var]];
      var = leaders_[var];
    }
    return var;
  }

  const Web* UnboxedWebOf(Var var) {
    auto web = webs_.find(LeaderOf(var));
    return web != webs_.end() && web->second.is_unboxed ? &web->second
                                                        : nullptr;
  }

  // Calls `visit(given, parameter)` for each reference that a jump passes.
  template <typename Visit>
  void ForEachPassed(const Visit& visit) const {
    for (const Block& block : function_.blocks) {
      const Instruction& jump = block.terminator();
      if (!jump.Is(Op::kJump)) continue;
      const Vars& parameters = function_.blocks[jump.targets[0]].parameters;
      for (size_t i = 0; i < parameters.size(); ++i) {
        if (IsObject(function_.variables[parameters[i]]))
          visit(jump.arguments[i], parameters[i]);
      }
    }
  }

  // Says whether there is one.
  bool FindWebs() {
    bool has_web = false;
    // Each parameter starts a web, and one that is given to another joins its.
    ForEachPassed([&](Var, Var parameter) {
      leaders_[parameter] = parameter;
      has_web = true;
    });
    ForEachPassed([&](Var given, Var parameter) {
      if (LeaderOf(given) != kNoVar)
        leaders_[LeaderOf(given)] = LeaderOf(parameter);
    });
    return has_web;
  }

  // The record that each variable is read as, itself or after some jumps. What
  // else is in its web proves nothing: a generic function may call itself at
  // another type, and so loop with a string in one turn and a record in the
  // next.
  std::vector<Shape> FindRecords() const {
    std::vector<Shape> records(function_.variables.size());
    if (function_.origin.Has(Derivation::kMerged)) return records;
    std::vector<Var> pending;
    auto note = [&](Var var, Shape record) {
      if (records[var] != nullptr) return;
      records[var] = record;
      pending.push_back(var);
    };
    for (const Block& block : function_.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Op::kField) && instruction.shape->is_only)
          note(instruction.arguments[0], instruction.shape);
      }
    }
    absl::flat_hash_map<Var, Vars> given_to;
    ForEachPassed([&](Var given, Var parameter) {
      given_to[parameter].push_back(given);
    });
    while (!pending.empty()) {
      Var var = pending.back();
      pending.pop_back();
      auto sources = given_to.find(var);
      if (sources == given_to.end()) continue;
      for (Var given : sources->second) note(given, records[var]);
    }
    return records;
  }

  void Measure() {
    std::vector<int> depths = ControlFlow(function_).LoopDepths();
    std::vector<bool> is_used_whole(function_.variables.size());
    std::vector<int> defined_depth(function_.variables.size());
    // The cost: each use of a web's whole object, which must be built there.
    for (BlockId id = kEntryBlock; id < function_.blocks.size(); ++id) {
      for (const Instruction& instruction : function_.blocks[id].instructions) {
        if (instruction.Is(Op::kUndefined))
          is_undefined_[instruction.result] = true;
        if (instruction.Is(Op::kConstruct) || instruction.Is(Op::kConstant)) {
          sources_[instruction.result] = instruction.Is(Op::kConstruct)
                                             ? instruction.shape
                                             : instruction.constant->shape;
          defined_depth[instruction.result] =
              instruction.Is(Op::kConstruct) ? depths[id] : -1;
        }
        if (instruction.Is(Op::kField) || instruction.Is(Op::kTag) ||
            instruction.Is(Op::kJump))
          continue;
        for (Var argument : instruction.arguments) {
          is_used_whole[argument] = true;
          if (LeaderOf(argument) == kNoVar) continue;
          Web& web = webs_[LeaderOf(argument)];
          web.rebuilt_depth = std::max(web.rebuilt_depth, depths[id]);
        }
      }
    }
    std::vector<Shape> records = FindRecords();
    // The gain: each object that enters a web, and is built for nothing else.
    ForEachPassed([&](Var source, Var parameter) {
      if (LeaderOf(source) != kNoVar || is_undefined_[source]) return;
      Web& web = webs_[LeaderOf(parameter)];
      Shape shape = sources_[source];
      if (shape == nullptr) return web.other_sources.push_back(records[source]);
      if (web.shapes.size() <= kMaxFields && web.OffsetOf(shape) < 0)
        web.shapes.push_back(shape);
      if (!is_used_whole[source])
        web.saved_depth = std::max(web.saved_depth, defined_depth[source]);
    });
  }

  void Rewrite() {
    // Each parameter of an unboxed web gives way to its parts.
    std::vector<Vars> old_parameters;
    for (Block& block : function_.blocks) {
      old_parameters.push_back(block.parameters);
      block.parameters.clear();
      for (Var parameter : old_parameters.back()) {
        const Web* web = UnboxedWebOf(parameter);
        for (Layout layout : web != nullptr ? web->NewParameters() : Layouts())
          parts_[parameter].push_back(function_.NewVar(layout));
        const Vars& replacement =
            web != nullptr ? parts_[parameter] : Vars{parameter};
        block.parameters.insert(block.parameters.end(), replacement.begin(),
                                replacement.end());
      }
    }
    // A read becomes one of the parts, a jump passes them all, and any other
    // use gets the object built again.
    for (BlockId id = kEntryBlock; id < function_.blocks.size(); ++id) {
      for (Instruction& instruction : build_.Reopen(id)) {
        build_.set_line(instruction.line);
        const Web* web = instruction.arguments.empty()
                             ? nullptr
                             : UnboxedWebOf(instruction.arguments[0]);
        if (web != nullptr &&
            (instruction.Is(Op::kField) || instruction.Is(Op::kTag))) {
          aliases_.Set(instruction.result, Read(instruction, *web));
          continue;
        }
        instruction.arguments =
            instruction.Is(Op::kJump)
                ? Spread(instruction.arguments,
                         old_parameters[instruction.targets[0]])
                : Rebuild(instruction.arguments);
        build_.Add(std::move(instruction));
      }
    }
    aliases_.ApplyTo(function_);
  }

  Var Read(const Instruction& read, const Web& web) {
    const Vars& parts = parts_[read.arguments[0]];
    if (read.Is(Op::kTag))
      return web.shapes.size() > 1
                 ? parts[0]
                 : build_.Load(IntConstant(web.shapes[0]->tag));
    // A shape that no source has is read only in code that cannot run.
    int offset = web.OffsetOf(read.shape);
    return offset < 0 ? build_.Undefined(function_.variables[read.result])
                      : parts[offset + read.field()];
  }

  Vars Rebuild(Vars arguments) {
    for (Var& argument : arguments) {
      if (const Web* web = UnboxedWebOf(argument))
        argument = build_.Construct(web->shapes[0], parts_[argument]);
    }
    return arguments;
  }

  Vars Spread(const Vars& arguments, const Vars& parameters) {
    Vars spread;
    for (size_t i = 0; i < arguments.size(); ++i) {
      Var source = arguments[i];
      const Web* web = UnboxedWebOf(parameters[i]);
      if (web == nullptr) {
        spread.push_back(source);
      } else if (UnboxedWebOf(source) != nullptr) {
        spread.insert(spread.end(), parts_[source].begin(),
                      parts_[source].end());
      } else if (is_undefined_[source]) {
        for (Layout layout : web->NewParameters())
          spread.push_back(build_.Undefined(layout));
      } else {
        // An object enters the web here. The other shapes' parts are unused.
        Shape own =
            sources_[source] != nullptr ? sources_[source] : web->shapes[0];
        if (web->shapes.size() > 1)
          spread.push_back(build_.Load(IntConstant(own->tag)));
        for (Shape shape : web->shapes) {
          for (int f = 0; f < shape->fields.size(); ++f)
            spread.push_back(Interchangeable(shape, own)
                                 ? build_.Field(shape, source, f)
                                 : build_.Undefined(shape->fields[f]));
        }
      }
    }
    return spread;
  }

  Function& function_;
  CoreBuilder build_;
  Aliases aliases_;
  // Union-find over the parameters that hold references.
  std::vector<Var> leaders_;
  // The shape of each variable that is a CONSTRUCT or a constant object.
  std::vector<Shape> sources_;
  // Such a value is never read, so it can stand in a web of any shapes.
  std::vector<bool> is_undefined_;
  absl::flat_hash_map<Var, Web> webs_;
  absl::flat_hash_map<Var, Vars> parts_;
};

}  // namespace

bool UnboxParameters(Function& function) { return Unboxer(function).Run(); }

}  // namespace dawn
