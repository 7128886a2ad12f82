import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/**
 * Makes classes that are garbage at once: hidden ones, or loaders whose class gets hot. After each tenth it reports the
 * time and the resident memory on standard error. Both should be level.
 */
public class Turnover {
    public static class Guest implements IntUnaryOperator {
        static int mix(int value) { return Integer.rotateLeft(value * 31, 7) ^ Integer.bitCount(value); }

        @Override
        public int applyAsInt(int calls) {
            int result = 1;
            for (int i = 0; i < calls; i++) result = mix(result + i);
            return result;
        }
    }

    static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    public static void main(String[] args) throws Exception {
        boolean isHidden = args[0].equals("hidden");
        int count = Integer.parseInt(args[1]);
        byte[] bytes;
        try (InputStream file = Turnover.class.getResourceAsStream("Turnover$Guest.class")) {
            bytes = file.readAllBytes();
        }
        long sum = 0;
        long start = System.nanoTime();
        for (int made = 1; made <= count; made++) {
            Class<?> type = isHidden ? MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass() : new Loader().define(bytes);
            sum += ((IntUnaryOperator) type.getConstructor().newInstance()).applyAsInt(isHidden ? 1 : 20_000);
            if (made % (count / 10) != 0) continue;
            String resident = Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("VmRSS")).findFirst().get();
            System.err.printf("%9d %6d ms  %s%n", made, (System.nanoTime() - start) / 1_000_000, resident);
            start = System.nanoTime();
        }
        System.out.println(sum);
    }
}
