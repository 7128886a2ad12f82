package hunch.bench;

import java.io.File;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Calls a static method again and again, on any JVM, and prints what lib/lab/bench/Drivers.h describes.
 *
 * <p>Arguments: MARKER CLASS METHOD ITERATIONS NANOSECONDS BATCH-NANOSECONDS STOP-FILE [ARGS]. It ends when it has
 * both the iterations and the time, or sooner if the file appears. The system properties below give it a set-up
 * method, as CLASS::NAME, and values for static fields of the method's class.
 */
public final class Repeat {
    private static final int OWN_ARGUMENTS = 7;
    private static final String SETUP = "hunch.bench.setup";
    private static final String PARAMETER = "hunch.bench.param.";

    /** Not constants, so that no compiler can lift the call out of its loop, or drop its result. */
    private static volatile Method target;
    private static volatile Object result;
    private static Object[] arguments;

    public static void main(String[] words) throws Throwable {
        target = find(words[1], words[2]);
        Object[] rest = {Arrays.copyOfRange(words, OWN_ARGUMENTS, words.length)};
        arguments = Arrays.copyOf(rest, target.getParameterCount());
        prepare(rest);
        long leastIterations = Long.parseLong(words[3]);
        long leastNanos = Long.parseLong(words[4]);
        long batchNanos = Long.parseLong(words[5]);
        File stop = new File(words[6]);

        long calls = 1;
        long total = 0;
        for (long done = 1; done <= leastIterations || total < leastNanos; done++) {
            long took = batch(calls);
            if (done > 1) total += took;
            if (done <= 2) System.out.println(describe(result));
            // In one piece, which the output of another thread cannot split.
            System.out.print(words[0] + '\n' + took + '\n' + calls + '\n');
            if (done >= 2 && stop.exists()) break;
            if (done >= 2 && took < batchNanos) calls *= 2;
        }
        batch(1);
        System.out.println(describe(result));
        System.exit(0); // The method may have started threads that never end.
    }

    private static long batch(long calls) throws Throwable {
        try {
            long start = System.nanoTime();
            for (long i = 0; i < calls; i++) result = target.invoke(null, arguments);
            return System.nanoTime() - start;
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static void prepare(Object[] rest) throws Throwable {
        for (String key : System.getProperties().stringPropertyNames())
            if (key.startsWith(PARAMETER)) set(key.substring(PARAMETER.length()), System.getProperty(key));
        if (System.getProperty(SETUP) == null) return;
        String[] names = System.getProperty(SETUP).split("::");
        Method setup = find(names[0], names[1]);
        try {
            setup.invoke(null, Arrays.copyOf(rest, setup.getParameterCount()));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static void set(String name, String value) throws ReflectiveOperationException {
        Class<?> holder = target.getDeclaringClass();
        for (Field field : holder.getDeclaredFields()) {
            int modifiers = field.getModifiers();
            if (!field.getName().equals(name) || !Modifier.isStatic(modifiers) || Modifier.isFinal(modifiers)) continue;
            field.setAccessible(true);
            field.set(null, parse(field.getType(), value));
            return;
        }
        throw new NoSuchFieldException(holder.getName() + " has no static field " + name + " that is not final");
    }

    private static Object parse(Class<?> type, String value) throws ReflectiveOperationException {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        if (boxed == String.class) return value;
        if (boxed == Character.class && value.length() == 1) return value.charAt(0);
        if (boxed == Boolean.class && !value.equals("true") && !value.equals("false"))
            throw new IllegalArgumentException(value + " is neither true nor false");
        Method valueOf = boxed.getMethod("valueOf", String.class);
        if (type.isEnum()) valueOf.setAccessible(true);
        try {
            return valueOf.invoke(null, value);
        } catch (InvocationTargetException thrown) {
            throw new IllegalArgumentException(value + " is no " + type.getName());
        }
    }

    private static Method find(String className, String name) throws ReflectiveOperationException {
        Class<?> holder = Class.forName(className, true, ClassLoader.getSystemClassLoader());
        for (Class<?>[] parameters : new Class<?>[][] {{}, {String[].class}})
            for (Method method : holder.getDeclaredMethods())
                if (method.getName().equals(name) && Modifier.isStatic(method.getModifiers())
                        && Arrays.equals(method.getParameterTypes(), parameters)) {
                    method.setAccessible(true);
                    return method;
                }
        throw new NoSuchMethodException(
                holder.getName() + " has no static method " + name + " that takes nothing or a String[]");
    }

    /** Identity hashes and the names of lambdas differ between runs, so they are left out. */
    private static String describe(Object value) {
        String text = Arrays.deepToString(new Object[] {value});
        StringBuilder stable = new StringBuilder();
        for (int at = 1; at < text.length() - 1; at++) {
            stable.append(text.charAt(at));
            if (text.charAt(at) == '@' || text.startsWith("$Lambda", at))
                while (at + 2 < text.length() && ",]} ".indexOf(text.charAt(at + 1)) < 0) at++;
        }
        return stable.toString();
    }
}
