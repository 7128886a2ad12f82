// Math.log10 is exact at powers of ten, never falls, stays within two units of StrictMath's, and is the same in each tier.
// RUN: rm -rf %t && %javac -d %t %s && %hunch run -Xint -cp %t Logarithms > %t/expected && grep '^0 faults' %t/expected
// RUN: %hunch run -Xbatch -cp %t Logarithms | diff %t/expected -
import java.util.Random;

public class Logarithms {
    static boolean isRight(double x) {
        double result = Math.log10(x);
        return Math.abs(result - StrictMath.log10(x)) <= 2 * Math.ulp(result) && Math.log10(Math.nextUp(x)) >= result;
    }

    public static void main(String[] args) {
        int faults = 0;
        for (int n = 0; n <= 22; n++) faults += Math.log10(Double.parseDouble("1e" + n)) == n ? 0 : 1;
        Random random = new Random(1);
        long hash = 0;
        for (int i = 0; i < 100_000; i++) {
            double x = Math.scalb(1 + random.nextDouble(), i % 2 == 0 ? random.nextInt(3) - 1 : random.nextInt(2090) - 1070);
            faults += isRight(x) ? 0 : 1;
            hash = hash * 31 + Double.doubleToLongBits(Math.log10(x));
        }
        System.out.println(faults + " faults " + hash);
    }
}
