import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class Ledger {
  record Transfer(long from, long to, long amount) {}

  static long seed = 42;

  static long below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
  }

  static final class Bank {
    final Map<Long, Long> balances = new HashMap<>();
    final List<Transfer> log = new ArrayList<>();
    final StringBuilder complaints = new StringBuilder();

    long balance(long account) {
      return balances.getOrDefault(account, 100L);
    }

    void deposit(long account, long amount) {
      balances.put(account, balance(account) + amount);
    }

    void attempt(Transfer t) {
      if (balance(t.from) < t.amount) {
        complaints.append("account ")
            .append(t.from)
            .append(" lacks ")
            .append(t.amount)
            .append('\n');
      } else {
        deposit(t.from, -t.amount);
        deposit(t.to, t.amount);
        log.add(t);
      }
    }
  }

  public static void main(String[] args) {
    long sum = 0;
    for (int day = 0, n = Integer.parseInt(args[0]); day < n; day++) {
      var bank = new Bank();
      for (int i = 0; i < 100000; i++)
        bank.attempt(new Transfer(below(5000), below(5000), below(100)));
      sum += bank.balances.size() + bank.complaints.length();
      for (Transfer t : bank.log) sum += t.amount;
    }
    System.out.println(sum);
  }
}
