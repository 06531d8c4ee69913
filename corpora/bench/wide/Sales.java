import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeSet;

final class Sales {
  static final String[] REGIONS = {
      "north", "south", "east", "west", "centre", "islands", "overseas"};

  record Sale(String region, String product, long units, double price) {}

  static Sale parseSale(String line) {
    String[] fields = line.split(",", -1);
    if (fields.length != 4)
      throw new IllegalArgumentException(fields.length + " fields");
    for (int i = 0; i < 4; i++) fields[i] = fields[i].trim();
    int at = 2;
    try {
      return new Sale(
          fields[0], fields[1], Long.parseLong(fields[at]), Double.parseDouble(fields[++at]));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException((at == 2 ? "bad units: " : "bad price: ") + fields[at]);
    }
  }

  static String summary(String region, List<Sale> sales) {
    double takings = 0;
    Sale best = sales.get(0);
    for (Sale sale : sales) {
      takings += sale.units * sale.price;
      if (sale.units > best.units)
        best = sale;
    }
    return String.format(Locale.ROOT, "%s: %d sales, %.2f, most of %s\n", region, sales.size(),
        takings, best.product);
  }

  static String report(String csv) {
    var groups = new HashMap<String, List<Sale>>();
    var problems = new ArrayList<String>();
    for (String line : csv.split("\n")) {
      try {
        Sale sale = parseSale(line);
        groups.computeIfAbsent(sale.region, region -> new ArrayList<>()).add(sale);
      } catch (IllegalArgumentException e) {
        problems.add(e.getMessage());
      }
    }
    var out = new StringBuilder();
    for (String region : new TreeSet<>(groups.keySet()))
      out.append(summary(region, groups.get(region)));
    return out.append(problems.size())
        .append(" bad lines, the first with ")
        .append(problems.get(0))
        .toString();
  }

  static String lineOf(int i) {
    String units = i % 97 == 5 ? "many" : Integer.toString(i * 31 % 20011);
    String start = REGIONS[i * i % 11 % 7] + ", product-" + i % 211 + ", " + units;
    return i % 131 == 7 ? start : start + ", " + (i % 90 + 1) + "." + (i % 89 + 10);
  }

  public static void main(String[] args) {
    int n = Integer.parseInt(args[0]);
    var lines = new StringJoiner("\n");
    for (int i = 0; i < 20000 + n % 10; i++) lines.add(lineOf(i));
    String csv = lines.toString(), last = "";
    long written = 0;
    for (int i = 0; i < n; i++) {
      last = report(csv);
      written += last.length();
    }
    System.out.println(last + "\n" + written);
  }
}
