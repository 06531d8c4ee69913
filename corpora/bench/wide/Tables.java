final class Tables {
  static long editDistance(int[] a, int[] b) {
    var above = new long[b.length + 1];
    for (int j = 0; j <= b.length; j++) above[j] = j;
    for (int i = 0; i < a.length; i++) {
      var row = new long[b.length + 1];
      row[0] = i + 1;
      for (int j = 0; j < b.length; j++)
        row[j + 1] =
            Math.min(above[j] + (a[i] == b[j] ? 0 : 1), Math.min(row[j], above[j + 1]) + 1);
      above = row;
    }
    return above[b.length];
  }

  static long knapsack(int[] weights, int room) {
    var table = new long[weights.length + 1][room + 1];
    for (int i = 0; i < weights.length; i++) {
      int weight = weights[i] + 1;
      for (int w = 0; w <= room; w++) {
        long best = table[i][w];
        if (weight <= w)
          best = Math.max(best, table[i][w - weight] + i);
        table[i + 1][w] = best;
      }
    }
    return table[weights.length][room];
  }

  static int[] digits(int count, int start) {
    var row = new int[count];
    for (int i = 0; i < count; i++) row[i] = (i + start) * (i + 3) / 7 % 26;
    return row;
  }

  public static void main(String[] args) {
    long sum = 0;
    for (int round = 0, n = Integer.parseInt(args[0]); round < n; round++)
      sum += editDistance(digits(500, round), digits(500, round + 9))
          + knapsack(digits(100, round), 500);
    System.out.println(sum);
  }
}
