#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>
struct Sale {
  std::string region, product;
  long units;
  double price;
};
static const char* const kRegions[] = {"north",  "south",   "east",    "west",
                                       "centre", "islands", "overseas"};
static std::vector<std::string_view> split(std::string_view text,
                                           char separator) {
  std::vector<std::string_view> pieces;
  for (size_t from = 0, to; from <= text.size(); from = to + 1) {
    to = std::min(text.find(separator, from), text.size());
    pieces.push_back(text.substr(from, to - from));
  }
  return pieces;
}
static std::string_view trim(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}
template <class T>
bool parse(std::string_view text, T& out) {
  auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), out);
  return error == std::errc() && end == text.data() + text.size();
}
static std::variant<Sale, std::string> parse_sale(std::string_view line) {
  auto fields = split(line, ',');
  for (auto& field : fields) field = trim(field);
  if (fields.size() != 4) return std::to_string(fields.size()) + " fields";
  Sale sale{std::string(fields[0]), std::string(fields[1])};
  if (!parse(fields[2], sale.units))
    return "bad units: " + std::string(fields[2]);
  if (!parse(fields[3], sale.price))
    return "bad price: " + std::string(fields[3]);
  return sale;
}
static std::string summary(const std::string& region,
                           const std::vector<Sale>& sales) {
  double takings = 0;
  for (auto& sale : sales) takings += (double)sale.units * sale.price;
  auto best = std::max_element(
      sales.begin(), sales.end(),
      [](const Sale& a, const Sale& b) { return a.units < b.units; });
  char line[200];
  snprintf(line, sizeof line, "%s: %zu sales, %.2f, most of %s\n",
           region.c_str(), sales.size(), takings, best->product.c_str());
  return line;
}
static std::string report(std::string_view csv) {
  std::unordered_map<std::string, std::vector<Sale>> groups;
  std::vector<std::string> problems, regions;
  for (auto line : split(csv, '\n')) {
    auto parsed = parse_sale(line);
    if (auto* sale = std::get_if<Sale>(&parsed)) {
      auto& group = groups[sale->region];
      group.push_back(std::move(*sale));
    } else {
      problems.push_back(std::move(*std::get_if<std::string>(&parsed)));
    }
  }
  for (auto& [region, sales] : groups) regions.push_back(region);
  std::sort(regions.begin(), regions.end());
  std::string out;
  for (auto& region : regions) out += summary(region, groups[region]);
  return out + std::to_string(problems.size()) + " bad lines, the first with " +
         problems[0];
}
int main(int, char** av) {
  using std::to_string;
  long n = atol(av[1]);
  std::string csv, last;
  for (long i = 0; i < 20000 + n % 10; i++) {
    if (i > 0) csv += '\n';
    csv += kRegions[i * i % 11 % 7];
    csv += ", product-" + to_string(i % 211) + ", " +
           (i % 97 == 5 ? "many" : to_string(i * 31 % 20011));
    if (i % 131 != 7)
      csv += ", " + to_string(i % 90 + 1) + "." + to_string(i % 89 + 10);
  }
  size_t written = 0;
  for (long i = 0; i < n; i++) {
    last = report(csv);
    written += last.size();
  }
  printf("%s\n%zu\n", last.c_str(), written);
}
