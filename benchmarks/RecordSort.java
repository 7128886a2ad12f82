import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sorting objects: the class library's merge sort, with two comparators. */
public class RecordSort extends Benchmark {
    record Employee(int id, String name, int department, double salary) {}

    private static final Comparator<Employee> BY_NAME = new Comparator<>() {
        @Override
        public int compare(Employee a, Employee b) {
            return a.name().compareTo(b.name());
        }
    };

    private static final Comparator<Employee> BY_DEPARTMENT_THEN_SALARY = new Comparator<>() {
        @Override
        public int compare(Employee a, Employee b) {
            int order = Integer.compare(a.department(), b.department());
            return order != 0 ? order : Double.compare(b.salary(), a.salary());
        }
    };

    private final List<Employee> staff = new ArrayList<>();

    RecordSort() {
        super(8, -4_427_904_833_898_648_402L);
        Rng rng = new Rng(17);
        for (int id = 0; id < 5_000; id++) {
            String name = Integer.toString(rng.nextInt(Integer.MAX_VALUE), 36);
            staff.add(new Employee(id, name, rng.nextInt(20), 1000.0 * rng.nextInt(80)));
        }
    }

    @Override
    long round() {
        List<Employee> sorted = new ArrayList<>(staff);
        sorted.sort(BY_NAME);
        sorted.sort(BY_DEPARTMENT_THEN_SALARY);
        long hash = 0;
        for (Employee employee : sorted) {
            hash = hash * 31 + employee.id();
        }
        return hash;
    }

    public static void main(String[] args) {
        new RecordSort().measure(args);
    }
}
