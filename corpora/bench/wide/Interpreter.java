import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class Interpreter {
  interface Expr {
    long eval(Map<String, Long> env);
  }

  record Literal(long n) implements Expr {
    public long eval(Map<String, Long> env) {
      return n;
    }
  }

  record Name(String name) implements Expr {
    public long eval(Map<String, Long> env) {
      Long n = env.get(name);
      if (n == null)
        throw new IllegalStateException(name + " is not defined");
      return n;
    }
  }

  record Binary(char op, Expr left, Expr right) implements Expr {
    public long eval(Map<String, Long> env) {
      long a = left.eval(env), b = right.eval(env);
      if (op == '+')
        return a + b;
      if (op == '*')
        return a * b;
      if (op == '<')
        return a < b ? 1 : 0;
      return op == '/' ? a / b : a % b;
    }
  }

  interface Statement {
    void run(Map<String, Long> env);
  }

  record Assign(String name, Expr value) implements Statement {
    public void run(Map<String, Long> env) {
      env.put(name, value.eval(env));
    }
  }

  record If(Expr condition, List<Statement> yes, List<Statement> no) implements Statement {
    public void run(Map<String, Long> env) {
      runAll(env, condition.eval(env) != 0 ? yes : no);
    }
  }

  record While(Expr condition, List<Statement> body) implements Statement {
    public void run(Map<String, Long> env) {
      while (condition.eval(env) != 0) runAll(env, body);
    }
  }

  static void runAll(Map<String, Long> env, List<Statement> statements) {
    for (Statement statement : statements) statement.run(env);
  }

  static Statement increment(String name) {
    return new Assign(name, new Binary('+', new Name(name), new Literal(1)));
  }

  public static void main(String[] args) {
    Expr x = new Name("current");
    Expr tripled = new Binary('+', new Binary('*', x, new Literal(3)), new Literal(1));
    var collatz =
        new If(new Binary('%', x, new Literal(2)), List.of(new Assign("current", tripled)),
            List.of(new Assign("current", new Binary('/', x, new Literal(2)))));
    var inner = new While(new Binary('<', new Literal(1), x), List.of(collatz, increment("steps")));
    var outer = new While(new Binary('<', new Name("start"), new Literal(Long.parseLong(args[0]))),
        List.of(new Assign("current", new Name("start")), inner, increment("start")));
    var env = new HashMap<String, Long>();
    runAll(env,
        List.of(new Assign("steps", new Literal(0)), new Assign("start", new Literal(1)), outer));
    System.out.println(env.get("steps"));
  }
}
