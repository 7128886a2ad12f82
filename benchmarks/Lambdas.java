import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** Functions that are composed, captured and passed to shared helpers. */
public class Lambdas extends Benchmark {
    private final int[] numbers = new int[10_000];
    private final List<String> words = new ArrayList<>();

    Lambdas() {
        super(100, 118_907_477L);
        Rng rng = new Rng(22);
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = rng.nextInt(100_000);
            words.add(Integer.toString(rng.nextInt(500), 7));
        }
    }

    private static int fold(int[] values, int first, IntBinaryOperator step) {
        int result = first;
        for (int value : values) {
            result = step.applyAsInt(result, value);
        }
        return result;
    }

    private static int scaled(int value, int factor) {
        IntUnaryOperator times = x -> x * factor;
        Function<Integer, Optional<Integer>> halve = x -> x % 2 == 0 ? Optional.of(x / 2) : Optional.empty();
        return halve.apply(times.andThen(x -> x + 3).applyAsInt(value)).map(x -> x ^ factor).orElse(-1);
    }

    @Override
    long round() {
        long total = fold(numbers, 0, Integer::sum) + fold(numbers, 0, Math::max) + fold(numbers, 1, (a, b) -> a * 31 + b);
        total += fold(numbers, 0, (a, b) -> a ^ b) + fold(numbers, 0, (a, b) -> a + scaled(b, 5));
        Map<String, Integer> counts = new HashMap<>();
        words.forEach(word -> counts.merge(word, 1, Integer::sum));
        int[] letters = {0};
        words.forEach(word -> letters[0] += word.length());
        counts.forEach((word, count) -> letters[0] += count * word.charAt(0));
        return total + letters[0];
    }

    public static void main(String[] args) {
        new Lambdas().measure(args);
    }
}
