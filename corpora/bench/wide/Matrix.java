final class Matrix {
  static double[][] product(double[][] a, double[][] b) {
    var rows = new double[a.length][b[0].length];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b[0].length; j++) {
        double sum = 0;
        for (int k = 0; k < b.length; k++) sum += a[i][k] * b[k][j];
        rows[i][j] = sum;
      }
    }
    return rows;
  }

  public static void main(String[] args) {
    int n = Integer.parseInt(args[0]);
    var a = new double[n][n];
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) a[i][j] = (i * 7 + j * 3) % 10 / (4.0 * n);
    var power = a;
    for (int i = 0; i < 4; i++) power = product(power, a);
    double sum = 0;
    for (double[] row : power)
      for (double x : row) sum += x;
    System.out.println((long) (sum * 1000));
  }
}
