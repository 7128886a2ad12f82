import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Lambdas, method references, streams and records, warmed up on one function and then handed another. */
public class Lambdas {
    sealed interface Shape permits Circle, Square {
        default String describe() { return "a " + this; }
    }
    record Circle(double radius) implements Shape {}
    record Square(int side, String... labels) implements Shape {
        @Override public String toString() { return "square of " + side + Arrays.toString(labels); }
    }
    record Pair<A, B>(A first, B second, long stamp, float weight) {}

    private int secret = 7;

    static long apply(IntToLongFunction function, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += function.applyAsLong(i);
        return sum;
    }

    @SuppressWarnings("unchecked")
    static <T> T roundTrip(T object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(object); }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        long wide = 1L << 40;
        double half = 0.5;
        for (int round = 0; round < 3; round++) System.out.println(apply(i -> i * 3L, 10_000));
        System.out.println(apply(i -> wide + (long) (i * half), 10_000));
        Lambdas self = new Lambdas();
        System.out.println(apply(i -> self.secret++, 10_000));

        Supplier<List<String>> fresh = ArrayList::new;
        IntFunction<int[]> array = int[]::new;
        Function<Shape, String> describe = Shape::describe;
        System.out.println(fresh.get() + " " + array.apply(3).length + " " + describe.apply(new Circle(1.5)));
        System.out.println(describe.apply(new Square(2, "x", "y")));
        Map<Integer, String> byLength = Stream.of("pear", "fig", "apple", "plum")
                .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+")));
        System.out.println(byLength);
        System.out.println(IntStream.range(0, 5000).parallel().filter(i -> i % 3 == 0).mapToLong(i -> i * i).sum());

        Pair<String, Circle> pair = new Pair<>("p", new Circle(2), -1, 0.25f);
        System.out.println(pair + " " + pair.hashCode() + " " + pair.equals(new Pair<>("p", new Circle(2), -1, 0.25f)));
        System.out.println(String.format("%5d|%-6s|%.3f|%x", 42, "ab", Math.PI, 255L));
        System.out.println(roundTrip((IntSupplier & Serializable) () -> (int) (wide >> 38)).getAsInt());

        try {
            apply(i -> 100 / (9_000 - i), 10_000);
        } catch (ArithmeticException e) {
            System.out.println(Arrays.toString(e.getStackTrace()));
        }
        try {
            describe.apply(null);
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }
}
