// Minimal non-atomic intrusive reference count, shared by the C++ twins of the
// persistent-data programs.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <utility>
template <class T>
class Rc {
  T* p = nullptr;

 public:
  Rc() = default;
  explicit Rc(T* q) : p(q) {}
  Rc(const Rc& o) : p(o.p) {
    if (p) ++p->rc;
  }
  Rc(Rc&& o) noexcept : p(o.p) { o.p = nullptr; }
  Rc& operator=(Rc o) noexcept {
    std::swap(p, o.p);
    return *this;
  }
  ~Rc() {
    if (p && --p->rc == 0) delete p;
  }
  T* operator->() const { return p; }
  explicit operator bool() const { return p; }
};
