#include "passes/check/infer/locals.h"

namespace dawn::check {

void Locals::CloseScope(size_t outer) {
  for (; stack_.size() > scope_start_; stack_.pop_back())
    newest_[stack_.back().local.bind->text] = stack_.back().hidden;
  scope_start_ = outer;
}

const Local* Locals::Add(const Local& local) {
  int& newest = newest_.emplace(local.bind->text, -1).first->second;
  int hidden = newest;
  newest = static_cast<int>(stack_.size());
  stack_.push_back({local, hidden});
  return hidden >= static_cast<int>(scope_start_) ? &stack_[hidden].local
                                                  : nullptr;
}

const Local* Locals::Find(Symbol name) const {
  auto found = newest_.find(name);
  return found == newest_.end() || found->second < 0
             ? nullptr
             : &stack_[found->second].local;
}

std::vector<const Local*> Locals::Visible() const {
  std::vector<const Local*> visible;
  for (const Entry& entry : stack_) {
    if (Find(entry.local.bind->text) == &entry.local)
      visible.push_back(&entry.local);
  }
  return visible;
}

std::vector<std::string> Locals::Names() const {
  std::vector<std::string> names;
  names.reserve(stack_.size());
  for (const Entry& entry : stack_)
    names.push_back(entry.local.bind->text.str());
  return names;
}

}  // namespace dawn::check
