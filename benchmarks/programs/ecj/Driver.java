import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** Compiles generated sources in a scratch folder, and prints a digest of the class files. */
public class Driver {
    static final String TEMPLATE = """
        package zoo;
        import java.util.*;
        import java.util.function.*;
        import java.util.stream.*;
        public class Pen#N<T extends Comparable<T>> implements Iterable<T> {
            enum Diet { GRASS, FISH, MEAT }
            record Meal(Diet diet, int grams) {}
            private final Map<T, List<Meal>> meals = new TreeMap<>();
            Pen#P<String> neighbour;
            public Iterator<T> iterator() { return meals.keySet().iterator(); }
            void feed(T animal, Diet diet) { meals.computeIfAbsent(animal, a -> new ArrayList<>()).add(new Meal(diet, #N)); }
            Map<Diet, Integer> eaten(Predicate<? super T> chosen) {
                return meals.entrySet().stream().filter(e -> chosen.test(e.getKey())).flatMap(e -> e.getValue().stream())
                    .collect(Collectors.toMap(Meal::diet, Meal::grams, Integer::sum));
            }
            synchronized String describe(Object thing) {
                try {
                    if (!(thing instanceof Meal meal)) return "pen #N has " + neighbour.eaten(String::isEmpty);
                    return switch (meal.diet()) { case GRASS -> "hay"; default -> meal.grams() + " g"; };
                } catch (RuntimeException e) {
                    return e.getMessage();
                }
            }
        """;

    static String expression(Random random, int depth) {
        if (depth == 0) return List.of("a", "b", "v[b & 3]", "meals.size()", "" + random.nextInt(99)).get(random.nextInt(5));
        String left = expression(random, depth - 1), right = expression(random, random.nextInt(depth));
        return switch (random.nextInt(4)) {
            case 0 -> "Math.max(" + left + ", " + right + ")";
            case 1 -> "(a > b ? " + left + " : " + right + ")";
            default -> "(" + left + " " + "+-*^&".charAt(random.nextInt(5)) + " " + right + ")";
        };
    }

    static String source(Random random, int number) {
        StringBuilder text = new StringBuilder(TEMPLATE.replace("#N", "" + number).replace("#P", "" + random.nextInt(number + 1)));
        for (int i = 0; i < 12; i++)
            text.append("int rule" + i + "(int a, int[] v) { for (int b : v) { if (" + expression(random, 2) + " > 0) a += "
                    + expression(random, 4) + "; else break; } return a; }\n");
        return text + "}\n";
    }

    public static void main(String[] args) throws IOException {
        Random random = new Random(Long.getLong("seed", 1));
        Path folder = Files.createTempDirectory("ecj");
        for (int i = 0; i < 150; i++) Files.writeString(folder.resolve("Pen" + i + ".java"), source(random, i));
        PrintWriter out = new PrintWriter(System.out, true);
        boolean compiled = BatchCompiler.compile(new String[] {"-17", "-proc:none", "-nowarn", folder.toString()}, out, out, null);
        long digest = 0;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                if (file.toString().endsWith(".class")) digest = digest * 31 + Arrays.hashCode(Files.readAllBytes(file));
                Files.delete(file);
            }
        }
        System.out.println("digest " + digest);
        if (!compiled) System.exit(1);
    }
}
