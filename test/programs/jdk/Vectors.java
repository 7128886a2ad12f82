// JAVAC: --add-modules jdk.incubator.vector
// OPTIONS: --add-modules jdk.incubator.vector
// EXPECT: Vectors::dot reaches tier 4
import java.util.Arrays;
import jdk.incubator.vector.*;

/** The Vector API runs as its Java code. No result here depends on the preferred length. */
public class Vectors {
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

    static int dot(int[] a, int[] b) {
        int sum = 0;
        for (int i = 0; i < a.length; i += INTS.length()) {
            VectorMask<Integer> inRange = INTS.indexInRange(i, a.length);
            sum += IntVector.fromArray(INTS, a, i, inRange).mul(IntVector.fromArray(INTS, b, i, inRange)).reduceLanes(VectorOperators.ADD);
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] a = new java.util.Random(1).ints(11).toArray(), b = new java.util.Random(2).ints(11).toArray();
        long hash = 0;
        for (int i = 0; i < 1200; i++, a[i % a.length]++) hash = hash * 31 + dot(a, b);
        System.out.println(hash);

        FloatVector floats = FloatVector.fromArray(FloatVector.SPECIES_128, new float[] {1, -4, 9, Float.NaN}, 0);
        System.out.println(floats.abs().sqrt().fma(2f, 1f).blend(0f, floats.lt(0f)));
        System.out.println(floats.rearrange(VectorShuffle.fromValues(FloatVector.SPECIES_128, 3, 2, 1, 0)).convert(VectorOperators.F2I, 0));
        System.out.println(floats.lanewise(VectorOperators.POW, 2f));
        System.out.println(Arrays.toString(IntVector.fromArray(IntVector.SPECIES_256, b, 0).reinterpretAsBytes().max((byte) 0).toArray()));
    }
}
