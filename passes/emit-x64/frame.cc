#include "passes/emit-x64/frame.h"

#include <algorithm>
#include <utility>

namespace dawn {
namespace {

x86::Mem WordOf(const Place& place) {
  return x86::qword_ptr(x86::rsp, 8 * place.index);
}

bool IsScalar(const Place& place) {
  return place.kind == Place::kConstant &&
         place.constant->kind == ConstantKind::kScalar;
}

bool IsHeld(const Place& place) {
  return place.kind == Place::kRegister || place.kind == Place::kStack;
}

}  // namespace

std::optional<int64_t> Frame::BitsOf(Var var) const {
  if (!IsScalar(PlaceOf(var))) return std::nullopt;
  return PlaceOf(var).constant->bits;
}

std::optional<int32_t> Frame::ImmediateOf(Var var) const {
  std::optional<int64_t> bits = BitsOf(var);
  if (!bits || !std::in_range<int32_t>(*bits)) return std::nullopt;
  return static_cast<int32_t>(*bits);
}

bool Frame::IsIn(Var var, const x86::Reg& it) const {
  return PlaceOf(var) == PlaceFor(it);
}

x86::Gp Frame::Use(Var var, const x86::Gp& scratch) {
  if (PlaceOf(var).kind == Place::kRegister)
    return x86::gpq(PlaceOf(var).reg());
  LoadWord(scratch, PlaceOf(var));
  return scratch;
}

x86::Xmm Frame::UseFloat(Var var, const x86::Xmm& scratch) {
  if (PlaceOf(var).kind == Place::kRegister)
    return FloatRegister(PlaceOf(var).reg());
  LoadFloat(scratch, PlaceOf(var));
  return scratch;
}

asmjit::Operand Frame::Source(Var var, const x86::Gp& scratch) {
  if (std::optional<int32_t> value = ImmediateOf(var))
    return asmjit::Imm(*value);
  if (PlaceOf(var).kind == Place::kStack) return WordOf(PlaceOf(var));
  return Use(var, scratch);
}

asmjit::Operand Frame::FloatSource(Var var, const x86::Xmm& scratch) {
  if (PlaceOf(var).kind == Place::kStack) return WordOf(PlaceOf(var));
  return UseFloat(var, scratch);
}

x86::Gp Frame::Target(Var result) const {
  bool has_own = result != kNoVar && PlaceOf(result).kind == Place::kRegister;
  return x86::gpq(has_own ? PlaceOf(result).reg() : kRax);
}

x86::Xmm Frame::FloatTarget(Var result) const {
  return PlaceOf(result).kind == Place::kRegister
             ? FloatRegister(PlaceOf(result).reg())
             : x86::xmm15;
}

void Frame::LoadWord(const x86::Gp& to, const Place& from) {
  if (from.kind == Place::kStack) {
    a.mov(to, WordOf(from));
  } else if (from.kind == Place::kRegister && IsFloat(from.reg())) {
    a.movq(to, FloatRegister(from.reg()));
  } else if (from.kind == Place::kRegister) {
    a.mov(to, x86::gpq(from.reg()));
  } else if (IsScalar(from)) {
    a.mov(to, from.constant->bits);
  } else if (from.kind == Place::kVacancy) {
    a.lea(to, Code::Linked());
    code.Reach("dawn_vacancy");
  } else if (from.constant->kind == ConstantKind::kCode) {
    a.lea(to, x86::ptr(code.LabelOf(from.constant->text)));
  } else {
    a.lea(to, Code::Linked());
    code.Reach(code.AddressOf(from.constant));
  }
}

void Frame::LoadFloat(const x86::Xmm& to, const Place& from) {
  if (from.kind == Place::kStack) {
    a.movsd(to, WordOf(from));
  } else if (from.kind == Place::kRegister && IsFloat(from.reg())) {
    a.movaps(to, FloatRegister(from.reg()));
  } else if (from.kind == Place::kRegister) {
    a.movq(to, x86::gpq(from.reg()));
  } else if (from.constant->bits == 0) {
    a.xorps(to, to);
  } else {
    a.movsd(to, Code::Linked());
    code.Reach(code.AddressOf(from.constant));
  }
}

void Frame::StoreWord(const x86::Mem& to, const Place& from) {
  if (from.kind == Place::kStack) {
    a.movsd(x86::xmm15, WordOf(from));
    a.movsd(to, x86::xmm15);
  } else if (from.kind == Place::kRegister && IsFloat(from.reg())) {
    a.movsd(to, FloatRegister(from.reg()));
  } else if (from.kind == Place::kRegister) {
    a.mov(to, x86::gpq(from.reg()));
  } else if (IsScalar(from) && std::in_range<int32_t>(from.constant->bits)) {
    a.mov(to, from.constant->bits);
  } else {
    LoadWord(x86::rax, from);
    a.mov(to, x86::rax);
  }
}

void Frame::Copy(const Place& to, const Place& from) {
  if (to == from || to.kind == Place::kNowhere) return;
  if (to.kind == Place::kStack) return StoreWord(WordOf(to), from);
  if (IsFloat(to.reg())) return LoadFloat(FloatRegister(to.reg()), from);
  LoadWord(x86::gpq(to.reg()), from);
}

void Frame::CopyAll(std::vector<Move>& moves) {
  std::erase_if(moves, [](const Move& move) {
    return move.to == move.from || move.to.kind == Place::kNowhere;
  });
  auto traffic_at = [&](const Place& place) -> std::pair<int, size_t>& {
    size_t key =
        place.index + (place.kind == Place::kStack ? kRegisterCount : 0);
    if (key >= traffic_.size()) traffic_.resize(key + 1);
    return traffic_[key];
  };
  for (size_t i = 0; i < moves.size(); ++i) {
    if (!IsHeld(moves[i].from)) continue;
    ++traffic_at(moves[i].from).first;
    traffic_at(moves[i].to).second = i + 1;
  }
  // Writes a place that nothing is to read, which may free its source in turn.
  auto unwind = [&](Place place) {
    while (traffic_at(place).first == 0 && traffic_at(place).second != 0) {
      const Move& move = moves[std::exchange(traffic_at(place).second, 0) - 1];
      Copy(move.to, move.from);
      place = move.from;
      --traffic_at(place).first;
    }
  };
  for (const Move& move : moves) unwind(move.to);
  // Only cycles are left. Each is opened by taking one value aside.
  for (Move& move : moves) {
    if (traffic_at(move.to).second == 0) continue;
    Place opened = std::exchange(move.from, Place::In(kRax));
    Copy(move.from, opened);
    --traffic_at(opened).first;
    ++traffic_at(move.from).first;
    unwind(opened);
  }
  for (const Move& move : moves) {
    if (!IsHeld(move.from)) Copy(move.to, move.from);
  }
}

Label Frame::Rarely(Label back, std::function<void()> write) {
  rare_paths_.push_back({a.newLabel(), back, position_, std::move(write)});
  return rare_paths_.back().start;
}

void Frame::WriteRarePaths() {
  for (const RarePath& path : rare_paths_) {
    position_ = path.position;
    a.bind(path.start);
    path.write();
    a.jmp(path.back);
  }
}

}  // namespace dawn
