#include <cstdio>
#include <cstdlib>
#include <vector>
enum Op { kPush, kLoad, kStore, kPlus, kTimes, kModulo, kJumpIfLess, kHalt };
struct Instruction {
  Op op;
  long n;
};
struct Machine {
  std::vector<long> stack, memory = std::vector<long>(64);
  long pc = 0;
  bool halted = false;
  long pop() {
    long n = stack.back();
    stack.pop_back();
    return n;
  }
  template <class F>
  void binary(F f) {
    long b = pop(), a = pop();
    stack.push_back(f(a, b));
  }
  void step(Instruction i) {
    pc++;
    switch (i.op) {
      case kPush:
        return stack.push_back(i.n);
      case kLoad:
        return stack.push_back(memory[i.n]);
      case kStore:
        memory[i.n] = pop();
        return;
      case kPlus:
        return binary([](long a, long b) { return a + b; });
      case kTimes:
        return binary([](long a, long b) { return a * b; });
      case kModulo:
        return binary([](long a, long b) { return a % b; });
      case kJumpIfLess:
        if (long b = pop(); pop() < b) pc = i.n;
        return;
      case kHalt:
        halted = true;
    }
  }
};
int main(int, char** av) {
  std::vector<Instruction> code = {
      {kLoad, 0}, {kLoad, 0},           {kTimes},         {kLoad, 1},
      {kPlus},    {kPush, 1000003},     {kModulo},        {kStore, 1},
      {kLoad, 0}, {kPush, 1},           {kPlus},          {kStore, 0},
      {kLoad, 0}, {kPush, atol(av[1])}, {kJumpIfLess, 0}, {kHalt}};
  Machine m;
  while (!m.halted) m.step(code[m.pc]);
  printf("%ld\n", m.memory[1]);
}
