#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
int main(int, char** av) {
  long sum = 0;
  for (long r = 0, n = atol(av[1]); r < n; r++) {
    std::string s, t;
    for (long i = 0; i < 1000; i++)
      s += "item" + std::to_string(i * r % 9973) + ",";
    std::vector<std::string> parts, up;
    size_t a = 0;
    for (size_t b; (b = s.find(',', a)) != s.npos; a = b + 1)
      parts.push_back(s.substr(a, b - a));
    parts.push_back(s.substr(a));
    for (auto p : parts) {
      for (char& c : p) c = toupper(c);
      up.push_back(std::move(p));
    }
    for (size_t i = 0; i < up.size(); i++) {
      if (i) t += "; ";
      t += up[i];
    }
    sum += parts.size() + t.size();
  }
  printf("%ld\n", sum);
}
