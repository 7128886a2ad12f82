/** Numeric loops over arrays: multiplies two matrices, in an order that can be vectorized. */
public class Matrix extends Benchmark {
    private static final int SIZE = 160;
    private final double[][] a = randomMatrix(new Rng(14));
    private final double[][] b = randomMatrix(new Rng(15));

    Matrix() {
        super(15, -32_744_179_882_551_481L);
    }

    private static double[][] randomMatrix(Rng rng) {
        double[][] matrix = new double[SIZE][SIZE];
        for (double[] row : matrix) {
            for (int j = 0; j < row.length; j++) {
                row[j] = rng.nextInt(200) - 100;
            }
        }
        return matrix;
    }

    private static double[][] multiply(double[][] left, double[][] right) {
        double[][] product = new double[left.length][right[0].length];
        for (int i = 0; i < left.length; i++) {
            double[] row = product[i];
            for (int k = 0; k < right.length; k++) {
                double factor = left[i][k];
                double[] source = right[k];
                for (int j = 0; j < row.length; j++) {
                    row[j] += factor * source[j];
                }
            }
        }
        return product;
    }

    @Override
    long round() {
        long hash = 0;
        for (double[] row : multiply(a, b)) {
            for (double element : row) {
                hash = hash * 31 + (long) element;
            }
        }
        return hash;
    }

    public static void main(String[] args) {
        new Matrix().measure(args);
    }
}
