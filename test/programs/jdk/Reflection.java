import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Members, annotations, proxies and arrays through java.lang.reflect, with the errors that misuse gives. */
public class Reflection {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.METHOD, ElementType.PARAMETER, ElementType.RECORD_COMPONENT})
    @interface Mark { String value() default "é€"; long[] sizes() default {1, 1L << 40}; double ratio() default 0.5; }

    sealed interface Tree permits Leaf {}
    record Leaf(@Mark("component") List<String> names, int size) implements Tree {}

    @Mark protected static class Sample<T extends Comparable<T>> {
        static final String CONSTANT = "c";
        static short counter;
        private volatile T item;
        private Sample(T item) { this.item = item; }
        @Mark("method") double scale(@Mark("first") long by, double more) throws java.io.IOException {
            if (by < 0) throw new java.io.IOException("negative");
            return by * more;
        }
    }

    static void show(java.util.concurrent.Callable<Object> attempt) {
        try {
            System.out.println(attempt.call());
        } catch (Throwable e) {
            System.out.println(e + (e.getCause() == null ? "" : " <- " + e.getCause()));
        }
    }

    static Object sorted(Object[] members) { return Arrays.stream(members).map(Object::toString).sorted().toList(); }

    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> type : List.of(Sample.class, Leaf.class, Tree.class, Local.class, int.class, Sample[][].class))
            System.out.println(type.toGenericString() + " " + type.getModifiers() + " " + type.getSimpleName() + " "
                    + type.getSuperclass() + sorted(type.getInterfaces()) + type.getDeclaringClass() + " "
                    + type.getEnclosingMethod() + " " + type.getNestHost() + sorted(type.getDeclaredFields())
                    + sorted(type.getDeclaredMethods()) + sorted(type.getDeclaredConstructors()));
        System.out.println(sorted(Tree.class.getPermittedSubclasses()) + " " + sorted(Leaf.class.getNestMembers()));
        System.out.println(sorted(Reflection.class.getDeclaredClasses()));
        RecordComponent names = Leaf.class.getRecordComponents()[0];
        System.out.println(names.getGenericType() + " " + names.getAccessor() + " " + names.getAnnotation(Mark.class).value());
        Mark mark = Sample.class.getAnnotation(Mark.class);
        System.out.println(mark.value().hashCode() + Arrays.toString(mark.sizes()) + mark.ratio());

        Constructor<?> constructor = Sample.class.getDeclaredConstructor(Comparable.class);
        Object sample = constructor.newInstance("x");
        Method scale = Sample.class.getDeclaredMethod("scale", long.class, double.class);
        System.out.println(((Mark) scale.getParameterAnnotations()[0][0]).value() + scale.getAnnotatedReturnType().getAnnotations().length);
        show(() -> scale.invoke(sample, 'a', 2f));
        show(() -> scale.invoke(sample, -1, 2));
        show(() -> scale.invoke(sample, 1.0, 2));
        show(() -> scale.invoke(sample, 1));
        show(() -> scale.invoke("other", 1, 2));
        double sum = 0;
        for (int i = 0; i < 3_000; i++) sum += (Double) scale.invoke(constructor.newInstance(i), i, 0.5);
        System.out.println(sum);

        Field counter = Sample.class.getDeclaredField("counter");
        counter.set(null, (byte) -9);
        System.out.println(Sample.counter + " " + counter.getLong(null));
        show(() -> { Field size = Leaf.class.getDeclaredField("size"); size.setAccessible(true); size.set(new Leaf(null, 1), 2); return 0; });
        show(() -> String.class.getDeclaredField("value").canAccess("s"));
        Field theUnsafe = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) theUnsafe.get(null);
        unsafe.putShort(unsafe.staticFieldBase(counter), unsafe.staticFieldOffset(counter), (short) 12);
        System.out.println(unsafe.getShort(Sample.class, unsafe.staticFieldOffset(counter)));

        show(() -> Array.newInstance(char.class, 2, 3).getClass());
        show(() -> Array.getDouble(new int[] {3}, 0));
        show(() -> Array.getInt(new long[1], 0));
        show(() -> Array.newInstance(int.class, -1));
        show(() -> Array.newInstance(void.class, 1));
        show(() -> { Array.set(new String[1], 0, 1); return 0; });
        show(() -> Array.getLength("s"));
        for (String name : new String[] {"[[Ljava.lang.String;", "java/lang/String", "no.Such", "[V", "int", ""})
            show(() -> Class.forName(name));

        Object proxy = Proxy.newProxyInstance(Reflection.class.getClassLoader(), new Class<?>[] {Comparator.class},
                (self, method, given) -> method.isDefault() ? InvocationHandler.invokeDefault(self, method, given) : -1);
        System.out.println(((Comparator<?>) proxy).reversed().compare(null, null));
    }
}
