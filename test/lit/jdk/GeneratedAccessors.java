// The classes that reflection generates are not verified, and some would not pass. Every tier and the collector cope.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %java -Xint -cp %t GeneratedAccessors > %t/expected
// DEFINE: %{run} = %hunch run -Dsun.reflect.noInflation=true '-XX:CompileCommand=compileonly,*Generated*::*' -cp %t
// RUN: %{run} -Xint GeneratedAccessors | diff %t/expected -
// RUN: %{run} -Xcomp -XX:TieredStopAtLevel=1 GeneratedAccessors | diff %t/expected -
// RUN: %{run} -Xcomp -XX:-TieredCompilation GeneratedAccessors | diff %t/expected -

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class GeneratedAccessors implements Serializable {
    /** Collects while the accessor has a frame. */
    static String note(Object... values) {
        System.gc();
        return Arrays.toString(values);
    }

    interface Shapes {
        static String shared(long a, double b) { return note(a, b); }
        private static String sharedPrivately(char a) { return note(a); }
        default double inherited(float a, byte b) { return note(a, b).length(); }
        private long own(boolean a, short b) { return note(a, b).length(); }
        void declared(int[] a);
    }

    static class Real implements Shapes {
        Real(long a, double b, Object c) { note(a, b, c); }
        @Override public void declared(int[] a) { throw new IllegalStateException(note(a.length)); }
        private static synchronized float own(double a) { return note(a).length(); }
        private char own(long a, long b, long c, double d, double e, int f) { return note(a, b, c, d, e, f).charAt(1); }
    }

    static Object[] argumentsFor(Executable callee) {
        return Arrays.stream(callee.getParameterTypes())
                .map(type -> type.isArray() ? new int[2] : Array.get(Array.newInstance(type, 1), 0)).toArray();
    }

    public static void main(String[] args) throws Exception {
        Constructor<?> constructor = Real.class.getDeclaredConstructors()[0];
        Object receiver = constructor.newInstance(argumentsFor(constructor));
        Set<String> results = new TreeSet<>();
        for (Class<?> type : List.of(Shapes.class, Real.class)) {
            for (Method method : type.getDeclaredMethods()) {
                try {
                    results.add(method + ": " + method.invoke(receiver, argumentsFor(method)));
                } catch (InvocationTargetException e) {
                    results.add(method + ": " + e.getCause());
                }
            }
        }
        results.forEach(System.out::println);

        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new GeneratedAccessors());
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(copy.getClass());
    }
}
