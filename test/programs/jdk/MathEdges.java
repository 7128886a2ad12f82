/** The arguments at which Java defines these functions exactly, and where C's differ. */
// OPTIONS: -XX:+UseLibmIntrinsic
public class MathEdges {
    static final double[] EDGES = {Double.NaN, 0.0, -0.0, 1, -1, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 2, -3, 0.5};

    static float[] evaluate(double x, double y) {
        return new float[] {(float) Math.pow(x, y), (float) Math.pow(x, 2), (float) Math.exp(x), (float) Math.log(x), (float) Math.log10(x),
                            (float) Math.sin(x), (float) Math.cos(x), (float) Math.tan(x)};
    }

    public static void main(String[] args) {
        int hash = 0;
        for (int pass = 0; pass < 30; pass++)
            for (double x : EDGES)
                for (double y : EDGES) hash = hash * 31 + java.util.Arrays.hashCode(evaluate(x, y));
        System.out.println(hash);
        System.out.println(Math.pow(1, Double.NaN) + " " + Math.pow(-1, Double.POSITIVE_INFINITY) + " " + Math.pow(10, 15));
    }
}
