// Stream pipelines that share the library's code keep their own results, also when one changes its source or throws.
// SOURCES: ../Inputs/Trace.java
// OWN: *
// TIMEOUT: 300
// SKIP(comp, tier2, sweep, osr): they would compile all of the library's method handles
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;

public class Pipelines {
    static long sum(Collection<Integer> source) {
        return source.stream().filter(x -> x % 4 != 0).map(x -> 9000 / x).mapToLong(x -> x + 1L).sum();
    }

    static long count(Collection<Integer> source) {
        return source.stream().map(x -> x * 2).filter(x -> x % 3 == 0).map(x -> x + 1).filter(x -> x > 9).count();
    }

    static long reduce(Collection<Integer> source) {
        return source.stream().map(x -> x - 1).filter(x -> x != 5).reduce(0, Integer::sum);
    }

    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>();
        for (int i = 1; i <= 100; i++) list.add(i);
        for (int round = 0; round < 300; round++) {
            Collection<Integer> source = round < 280 ? list : new TreeSet<>(list);
            Trace.add(sum(source) + count(source) + reduce(list));
        }
        list.set(50, null);
        try {
            sum(list);
        } catch (NullPointerException e) {
            for (StackTraceElement frame : e.getStackTrace()) System.out.println(frame.getMethodName());
        }
        Trace.print("pipelines");
    }
}
