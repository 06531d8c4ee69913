#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <unordered_map>
#include <vector>
static const std::string kSyllables[] = {"ka", "Lo",  "mi", "ren", "Tu", "sha",
                                         "vo", "den", "pi", "Gar", "ne", "os"};
static std::string line_of(long number) {
  long seed = number + 1;
  std::string line = " ";
  for (int i = 0; i < 12; i++) {
    seed = seed * 48271 % 2147483647;
    for (long divisor : {1, 12, 144}) line += kSyllables[seed / divisor % 12];
    line += seed % 5 == 0 ? ", " : " ";
  }
  return line;
}
static std::vector<std::string> words_of(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  line.erase(0, line.find_first_not_of(' '));
  for (char& c : line) c = tolower(c);
  std::vector<std::string> words;
  for (size_t from = 0, to; from <= line.size(); from = to + 1) {
    to = std::min(line.find(' ', from), line.size());
    std::string word = line.substr(from, to - from);
    if (word.ends_with(',')) word.pop_back();
    if (!word.starts_with("ka")) words.push_back(std::move(word));
  }
  return words;
}
int main(int, char** av) {
  std::unordered_map<std::string, std::vector<long>> index;
  for (long number = 0, n = atol(av[1]); number < n; number++)
    for (auto& word : words_of(line_of(number))) index[word].push_back(number);
  std::vector<std::pair<long, std::string>> ranked;
  ranked.reserve(index.size());
  for (auto& [word, lines] : index)
    ranked.emplace_back(-(long)lines.size(), word);
  std::sort(ranked.begin(), ranked.end());
  ranked.resize(10);
  for (auto& [count, word] : ranked)
    printf("%s %ld %ld\n", word.c_str(), -count,
           std::accumulate(index[word].begin(), index[word].end(), 0L));
}
