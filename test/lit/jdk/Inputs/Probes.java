import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/**
 * Calls each method named probe* of the classes in a folder, and prints its result or the class of its error. The
 * probes of hierarchy N, in the packages hNp and hNq, are given an instance of each of its classes.
 */
public class Probes {
    static String outcome(Method probe, Object argument) throws Exception {
        try {
            return String.valueOf(probe.invoke(null, argument));
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getSimpleName();
        }
    }

    static void run(String name, List<Object> arguments, int rounds) throws Exception {
        Method[] methods;
        try {
            methods = Class.forName(name).getDeclaredMethods();
        } catch (LinkageError e) {
            System.out.println(name + ": " + e.getClass().getSimpleName());
            return;
        }
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method probe : methods) {
            if (!probe.getName().startsWith("probe")) continue;
            Set<List<String>> seen = new LinkedHashSet<>();
            for (int round = 0; round < rounds; round++) {
                List<String> outcomes = new ArrayList<>();
                // Where invokespecial selects nothing, HotSpot checks for null sometimes before and sometimes after.
                for (Object argument : arguments)
                    if (argument != null || !probe.getName().contains("special"))
                        outcomes.add(outcome(probe, argument));
                seen.add(outcomes);
            }
            System.out.println(name + "." + probe.getName() + ": " + seen);
        }
    }

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        Map<String, List<String>> groups = new TreeMap<>();
        for (Path file : Files.walk(folder).filter(Files::isRegularFile).sorted().toList()) {
            String name = folder.relativize(file).toString().replace(".class", "").replace('/', '.');
            groups.computeIfAbsent(name.substring(0, name.indexOf('.') - 1), key -> new ArrayList<>()).add(name);
        }
        for (List<String> names : groups.values()) {
            List<Object> arguments = new ArrayList<>();
            for (char letter = 'A'; letter <= 'D'; letter++)
                for (String name : names)
                    if (name.endsWith("." + letter)) arguments.add(Class.forName(name).getConstructor().newInstance());
            arguments.add(null);
            for (String name : names) run(name, arguments, Integer.parseInt(args[1]));
        }
    }
}
