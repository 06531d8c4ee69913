final class Regression {
  static double dot(double[] xs, double[] ys) {
    double sum = 0;
    for (int j = 0; j < xs.length; j++) sum += xs[j] * ys[j];
    return sum;
  }

  static void learn(double[] weights, double[] features, double target) {
    double error = dot(weights, features) - target;
    for (int j = 0; j < weights.length; j++) weights[j] -= 0.001 * error * features[j];
  }

  static double loss(double[] weights, double[][] rows, double[] targets) {
    double total = 0;
    for (int i = 0; i < rows.length; i += 5) {
      double error = dot(weights, rows[i]) - targets[i];
      total += error * error;
    }
    return total;
  }

  public static void main(String[] args) {
    var rows = new double[2000][32];
    double[] truth = new double[32], targets = new double[2000], weights = new double[32];
    for (int j = 0; j < 32; j++) truth[j] = j % 5 - 2;
    for (int i = 0; i < 2000; i++) {
      for (int j = 0; j < 32; j++) rows[i][j] = (i * 31 + j * j * 17 + i * j) % 101 / 101.0;
      targets[i] = dot(rows[i], truth);
    }
    double losses = 0, sum = 0;
    for (int epoch = 0, n = Integer.parseInt(args[0]); epoch < n; epoch++) {
      for (int i = 0; i < rows.length; i++)
        if (i % 5 != 0)
          learn(weights, rows[i], targets[i]);
      losses += loss(weights, rows, targets);
    }
    for (double weight : weights) sum += weight;
    System.out.println((long) (losses * 1000) + " " + (long) (sum * 1e6));
  }
}
