// instanceof, checkcast and aastore, profiled on one class and then shown every other kind of object.
// STATS(tier4): deoptimizations.total >= 1
import java.io.Serializable;

public class TypeTests {
    interface Top {}

    interface Side extends Top {}

    static class A {}

    static class B extends A implements Side {}

    static class C extends B {}

    static class D extends C {}

    static class E extends D {}

    static class F extends E {}

    static class G extends F {}

    static class H extends G {}

    static class I extends H {}

    static final class J extends I implements Cloneable {}

    static int tests(Object o) {
        return (o instanceof A ? 1 : 0) | (o instanceof B ? 2 : 0) | (o instanceof I ? 4 : 0)
                | (o instanceof J ? 8 : 0) | (o instanceof Top ? 16 : 0) | (o instanceof Cloneable ? 32 : 0)
                | (o instanceof Serializable ? 64 : 0) | (o instanceof Object[] ? 128 : 0)
                | (o instanceof A[] ? 256 : 0) | (o instanceof Top[] ? 512 : 0) | (o instanceof int[] ? 1024 : 0)
                | (o instanceof Object[][] ? 2048 : 0) | (o instanceof Cloneable[] ? 4096 : 0);
    }

    static int casts(Object o) {
        int passed = 0;
        try {
            A a = (A) o;
            passed++;
            Top top = (Top) a;
            passed++;
            I deep = (I) top;
            passed++;
            return deep == null ? -1 : passed;
        } catch (ClassCastException e) {
            return passed;
        }
    }

    static boolean stores(Object[] array, Object o) {
        try {
            array[0] = o;
            return array[0] == o;
        } catch (ArrayStoreException e) {
            return false;
        }
    }

    static boolean isExactlyB(Object o) {
        return o != null && o.getClass() == B.class;
    }

    static int all(Object[] array, Object o) {
        return tests(o) << 8 | (casts(o) & 7) << 2 | (stores(array, o) ? 2 : 0) | (isExactlyB(o) ? 1 : 0);
    }

    public static void main(String[] args) {
        Object[] objects = {
            new J(), null, new I(), new B(), new A(), "text", new Object(), new int[0], new long[0], new A[0],
            new J[0], new Side[0], new int[0][], new B[0][], new Object[0],
        };
        Object[][] arrays = {new A[1], new Object[1], new Top[1], new J[1], new Object[1][], new Cloneable[1]};
        long hash = 0;
        for (int i = 0; i < 20_000; i++) {
            hash += all(arrays[0], objects[0]);
        }
        for (int pass = 0; pass < 40; pass++) {
            for (Object object : objects) {
                for (Object[] array : arrays) {
                    hash = hash * 31 + all(array, object);
                }
                if (pass == 0 || pass == 39) {
                    System.out.println((object == null ? null : object.getClass().getName()) + " " + hash);
                }
            }
        }
    }
}
