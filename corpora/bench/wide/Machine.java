import java.util.ArrayList;
import java.util.List;
import java.util.function.LongBinaryOperator;

final class Machine {
  enum Op { PUSH, LOAD, STORE, PLUS, TIMES, MODULO, JUMP_IF_LESS, HALT }

  record Instruction(Op op, int n) {}

  final List<Long> stack = new ArrayList<>();
  final long[] memory = new long[64];
  int pc;
  boolean halted;

  long pop() {
    return stack.remove(stack.size() - 1);
  }

  void binary(LongBinaryOperator f) {
    long b = pop(), a = pop();
    stack.add(f.applyAsLong(a, b));
  }

  void step(Instruction instruction) {
    pc++;
    switch (instruction.op) {
      case PUSH:
        stack.add((long) instruction.n);
        break;
      case LOAD:
        stack.add(memory[instruction.n]);
        break;
      case STORE:
        memory[instruction.n] = pop();
        break;
      case PLUS:
        binary((a, b) -> a + b);
        break;
      case TIMES:
        binary((a, b) -> a * b);
        break;
      case MODULO:
        binary((a, b) -> a % b);
        break;
      case JUMP_IF_LESS:
        long limit = pop();
        if (pop() < limit)
          pc = instruction.n;
        break;
      default:
        halted = true;
    }
  }

  static Instruction of(Op op, int n) {
    return new Instruction(op, n);
  }

  public static void main(String[] args) {
    var code = List.of(of(Op.LOAD, 0), of(Op.LOAD, 0), of(Op.TIMES, 0), of(Op.LOAD, 1),
        of(Op.PLUS, 0), of(Op.PUSH, 1000003), of(Op.MODULO, 0), of(Op.STORE, 1), of(Op.LOAD, 0),
        of(Op.PUSH, 1), of(Op.PLUS, 0), of(Op.STORE, 0), of(Op.LOAD, 0),
        of(Op.PUSH, Integer.parseInt(args[0])), of(Op.JUMP_IF_LESS, 0), of(Op.HALT, 0));
    var m = new Machine();
    while (!m.halted) m.step(code.get(m.pc));
    System.out.println(m.memory[1]);
  }
}
