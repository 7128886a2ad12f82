// A sum of floats is taken in order, and a product is rounded before it is added.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: FloatReduction::hot reaches tier 4
public class FloatReduction {
    static double hot(float[] values, int count) {
        float sum = 0;
        double products = 0;
        for (int k = 0; k < count; k++) {
            sum += values[k];
            products += values[k] * 1.1 * values[count - 1 - k];
        }
        return sum + products;
    }

    public static void main(String[] args) {
        float[] values = new float[70];
        for (int k = 0; k < 70; k++) values[k] = (k % 3 - 1) * 1e7f + 1f / (k + 1);
        for (int i = 0; i < 400; i++) Trace.add(hot(values, i % 71));
        Trace.print("sums");
    }
}
