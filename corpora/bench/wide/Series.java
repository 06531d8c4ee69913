final class Series {
  static double mean(double[] xs) {
    double sum = 0;
    for (double x : xs) sum += x;
    return sum / xs.length;
  }

  static double covariance(double[] xs, double[] ys) {
    double mx = mean(xs), my = mean(ys), sum = 0;
    for (int i = 0; i < xs.length; i++) sum += (xs[i] - mx) * (ys[i] - my);
    return sum / xs.length;
  }

  static double weightedGains(double[] prices, double least) {
    double sum = 0;
    for (int day = 0; day + 1 < prices.length; day++) {
      double gain = prices[day + 1] - prices[day];
      if (gain > least)
        sum += gain * (day % 16);
    }
    return sum;
  }

  static double spread(double[] xs, double[] ys, int stride) {
    double sum = 0;
    for (int day = 0; day < xs.length; day++) {
      if ((day & stride) != 0)
        continue;
      double gap = xs[day] - ys[day];
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }

  public static void main(String[] args) {
    var xs = new double[100000];
    for (int day = 0; day < xs.length; day++) xs[day] = 100 + day * 37 % 1009 / 50.0 + day / 5000.0;
    double sum = 0;
    for (int round = 0, n = Integer.parseInt(args[0]); round < n; round++) {
      var ys = new double[xs.length];
      for (int i = 0; i < xs.length; i++) ys[i] = xs[i] * 0.5 + round;
      sum = sum + covariance(xs, ys) + weightedGains(ys, 0.1) / 1000 + spread(xs, ys, round % 4);
    }
    System.out.println((long) (sum * 1000));
  }
}
