#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <vector>
struct Transfer {
  long from, to, amount;
};
struct Random {
  long seed = 42;
  long below(long limit) { return (seed = seed * 48271 % 2147483647) % limit; }
};
struct Bank {
  std::unordered_map<long, long> balances;
  std::vector<Transfer> log;
  std::string complaints;
  long balance(long account) const {
    auto found = balances.find(account);
    return found == balances.end() ? 100 : found->second;
  }
  void deposit(long account, long amount) {
    balances.try_emplace(account, 100).first->second += amount;
  }
  void attempt(Transfer t) {
    if (balance(t.from) < t.amount) {
      complaints += "account " + std::to_string(t.from) + " lacks " +
                    std::to_string(t.amount) + "\n";
    } else {
      deposit(t.from, -t.amount);
      deposit(t.to, t.amount);
      log.push_back(t);
    }
  }
};
int main(int, char** av) {
  Random random;
  long sum = 0;
  for (long day = 0, n = atol(av[1]); day < n; day++) {
    Bank bank;
    for (int i = 0; i < 100000; i++)
      bank.attempt({random.below(5000), random.below(5000), random.below(100)});
    sum += bank.balances.size() + bank.complaints.size();
    for (auto& t : bank.log) sum += t.amount;
  }
  printf("%ld\n", sum);
}
