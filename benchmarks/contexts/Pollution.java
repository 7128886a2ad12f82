import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Times one stream pipeline alone, and again after ten others have run through the same library code.
 *
 * <p>Usage: {@code Pollution [ELEMENTS]}.
 */
public class Pollution {
    private static final List<ToLongFunction<List<Integer>>> OTHERS = List.of(
            list -> list.stream().filter(x -> x > 10).map(x -> x + 1).mapToLong(x -> x).sum(),
            list -> list.stream().map(x -> x * 2).filter(x -> x % 3 == 0).count(),
            list -> list.stream().filter(x -> x % 5 != 0).mapToLong(x -> x ^ 9).max().orElse(0),
            list -> list.stream().map(x -> x - 1).map(x -> x / 2).reduce(0, Integer::sum),
            list -> list.stream().filter(x -> x < 900).map(String::valueOf).mapToInt(String::length).sum(),
            list -> list.stream().mapToLong(x -> x * 7L).filter(x -> x % 2 == 0).sum(),
            list -> list.stream().filter(x -> x % 7 == 0).map(x -> -x).collect(Collectors.toList()).size(),
            list -> list.stream().map(x -> x & 63).distinct().count(),
            list -> list.stream().filter(x -> x != 3).filter(x -> x != 4).mapToLong(x -> x >> 1).sum(),
            list -> (long) list.stream().map(x -> x + 0.5).mapToDouble(x -> x).sum());

    private static long pipeline(List<Integer> list) {
        return list.stream().filter(x -> x % 4 != 0).map(x -> x * 3).mapToLong(x -> x + 1L).sum();
    }

    /** The median time of a pipeline for each element, over the second half of two seconds. */
    private static double nanosForEachElement(List<Integer> list) {
        long expected = pipeline(list);
        int repeats = Math.max(1, 1_000_000 / list.size());
        List<Long> times = new ArrayList<>();
        for (long end = System.nanoTime() + 2_000_000_000L; System.nanoTime() < end; ) {
            long start = System.nanoTime();
            for (int i = 0; i < repeats; i++) {
                if (pipeline(list) != expected) {
                    throw new AssertionError("wrong result");
                }
            }
            times.add(System.nanoTime() - start);
        }
        long[] steady = times.subList(times.size() / 2, times.size()).stream().mapToLong(x -> x).toArray();
        Arrays.sort(steady);
        return (double) steady[steady.length / 2] / repeats / list.size();
    }

    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>();
        for (int i = args.length > 0 ? Integer.parseInt(args[0]) : 10_000; i > 0; i--) {
            list.add(i * 37 % 1000);
        }
        double alone = nanosForEachElement(list);
        long checksum = 0;
        for (long end = System.nanoTime() + 2_000_000_000L; System.nanoTime() < end; ) {
            for (ToLongFunction<List<Integer>> other : OTHERS) {
                checksum |= other.applyAsLong(list);
            }
        }
        double after = nanosForEachElement(list);
        System.out.printf("%.2f ns alone, %.2f ns after the others: %.0f%% of its speed (checksum %d)%n",
                alone, after, 100 * alone / after, checksum);
    }
}
