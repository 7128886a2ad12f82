// A loop that may be vectorized gives the scalar result when its arrays are one, at every distance and length.
// SOURCES: ../Inputs/Trace.java
// PLATFORM: bare
// EXPECT: OverlappingVectors::hot reaches tier 4
public class OverlappingVectors {
    static void hot(int[] target, int[] source, int shift, int count) {
        for (int k = 0; k < count; k++) target[k + shift] = source[k] * 3 + 1;
    }

    public static void main(String[] args) {
        int[] a = new int[100], b = new int[100];
        for (int i = 0; i < 600; i++) {
            hot(a, i < 300 ? b : a, i % 17, i % 83);
            Trace.add(a[i % 100]);
            b[i % 100] = i;
        }
        Trace.print("overlap");
    }
}
