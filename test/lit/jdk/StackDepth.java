// A stack holds at least as many frames as HotSpot's does, in each tier, on the main thread and on others.
//
// RUN: rm -rf %t && %javac -d %t %s
// DEFINE: %{size} =
// DEFINE: %{compare} = \
// DEFINE:   %java %{size} -Xint -cp %t StackDepth > %t/interpreted && \
// DEFINE:   %java %{size} -Xbatch -XX:TieredStopAtLevel=1 -cp %t StackDepth > %t/c1 && \
// DEFINE:   %java %{size} -Xbatch -cp %t StackDepth > %t/c2 && \
// DEFINE:   %hunch run %{size} -Xint -cp %t StackDepth %t/interpreted && \
// DEFINE:   %hunch run %{size} -Xbatch -XX:TieredStopAtLevel=1 -cp %t StackDepth %t/c1 && \
// DEFINE:   %hunch run %{size} -Xbatch -XX:TieredStopAtLevel=3 -cp %t StackDepth %t/c1 && \
// DEFINE:   %hunch run %{size} -Xbatch -cp %t StackDepth %t/c2
// RUN: %{compare}
// REDEFINE: %{size} = -Xss256k
// RUN: %{compare}
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class StackDepth {
    static int depth;

    static int narrow(int left) {
        depth++;
        return left == 0 ? 0 : 1 + narrow(left - 1);
    }

    static long wide(int left, long a, Object b, double c) {
        depth++;
        long d = a * 3, e = d ^ left;
        return left == 0 ? e : wide(left - 1, e, b, c + 1) + d;
    }

    static void measure(List<Integer> depths) {
        for (boolean isWide : new boolean[] {false, true}) {
            depth = 0;
            try {
                if (isWide) wide(-1, 1, "", 0);
                else narrow(-1);
            } catch (StackOverflowError expected) {
                depths.add(depth);
            }
        }
    }

    /** Prints the depths, or compares them with those in a file. */
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 2000; i++) {
            narrow(20);
            wide(20, 1, "", 0);
        }
        List<Integer> depths = new ArrayList<>();
        measure(depths);
        for (long size : new long[] {0, 512 << 10}) {
            Thread thread = new Thread(null, () -> measure(depths), "diver", size);
            thread.start();
            thread.join();
        }
        if (args.length == 0) {
            for (int each : depths) System.out.println(each);
            return;
        }
        List<String> least = Files.readAllLines(Path.of(args[0]));
        for (int i = 0; i < 6; i++)
            if (depths.get(i) < Integer.parseInt(least.get(i))) throw new AssertionError(depths + " against " + least);
    }
}
